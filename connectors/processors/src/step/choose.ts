import { concatColumns, takeColumn } from '@etl/columns'
import type { Column, DataType } from '@etl/plugin-api'

/** A column that takes each row from the option that `choices` gives for it. */
export function choose(type: DataType, options: readonly Column[], choices: Uint8Array | Int32Array): Column {
  const { length } = choices
  const rows = new Int32Array(length)
  for (let row = 0; row < length; row++) rows[row] = choices[row] * length + row
  const lengths = options.map(() => length)
  return takeColumn(type, concatColumns(type, options, lengths), rows)
}
