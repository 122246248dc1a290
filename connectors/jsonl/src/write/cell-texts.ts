import {
  ColumnBuilder,
  cellsOf,
  cellText,
  formatColumn,
  formatValue,
  isFloat,
  isNumeric,
  parseValue,
  typeOfText,
} from '@etl/columns'
import type { Column, DataType, Field, Spelling } from '@etl/plugin-api'

/** How a column's text becomes JSON. `number`, `float` and `boolean` are written bare if they are valid so, else as strings. */
export enum Style {
  bare = 0,
  quoted = 1,
  string = 2,
  json = 3,
  number = 4,
  boolean = 5,
  timestamp = 6,
  float = 7,
}

interface CellTexts {
  readonly style: Style
  readonly column: Column
}

export function cellTexts({ type, holds, spelling }: Field, column: Column, length: number): CellTexts {
  if (type.kind === 'json') return { style: Style.json, column }
  if (type.kind !== 'string') return { style: styleOf(type), column: formatColumn(type, column, length, { iso: true }) }
  if (!holds) return { style: Style.string, column }
  const style = isNumeric(holds) ? Style.number : (HELD_STYLES[holds.kind] ?? Style.string)
  return { style, column: spelling ? respell(column, length, holds, spelling) : column }
}

const HELD_STYLES: Partial<Record<DataType['kind'], Style>> = { boolean: Style.boolean, timestamp: Style.timestamp }

function styleOf(type: DataType): Style {
  // NaN and the infinities are not JSON numbers.
  if (isFloat(type)) return Style.float
  if (type.kind === 'boolean' || isNumeric(type)) return Style.bare
  return type.kind === 'binary' ? Style.string : Style.quoted
}

/** Text such as `1.234,5` or `31.12.2024`, in JSON's own spelling. What does not parse stays as it is. */
function respell(column: Column, length: number, holds: DataType, spelling: Spelling): Column {
  const cells = cellsOf(column, length)
  const builder = new ColumnBuilder({ kind: 'string' }, length)
  for (let row = 0; row < length; row++) {
    const text = cellText(cells, row)
    const needed = text !== null && isNumeric(holds) ? typeOfText(text, undefined, spelling) : holds
    const type = isNumeric(needed) === isNumeric(holds) ? needed : holds
    const value = text === null || needed.kind === 'string' ? undefined : parseValue(text, type, spelling)
    builder.append(value === undefined ? text : formatValue(value, type, { iso: true }))
  }
  return builder.finish()
}
