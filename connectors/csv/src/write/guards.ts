import { getValue, type TextColumn } from '@etl/columns'
import { isSecondHeader, isTotalsRow, isValue } from '../head/row-shapes.js'
import { bufferOf } from '../records/dialect.js'

// The reader stops at a row that looks like units or totals, unless its values are quoted. These find such rows.

/** A batch as text. */
export interface Texts {
  readonly columns: readonly TextColumn[]
  readonly length: number
}

/** The reader looks this far for the types of the columns, or further. */
const DEPTHS = [15, 399]
const DELIMITERS = [',', ';', '\t', '|']

function textsAt({ columns }: Texts, row: number): string[] {
  return columns.map((column) => String(getValue({ kind: 'string' }, column, row) ?? '').trim())
}

/** For each row, 1 if all its values need quotes. `first` and `last`: the batch may start or end a file. */
export function guardedRows(batch: Texts, names: readonly string[], first: boolean, last: boolean): Uint8Array {
  const { columns, length } = batch
  const guarded = new Uint8Array(length)
  if (columns.length === 1) return guardDelimiters(columns[0], guarded)
  if (last && isTotalsRow(textsAt(batch, length - 1))) guarded[length - 1] = 1
  if (first && !textsAt(batch, 0).some(isValue)) {
    const rows = Array.from({ length: Math.min(length, DEPTHS[1]) }, (_, row) => textsAt(batch, row))
    if (DEPTHS.some((depth) => isSecondHeader(names, rows.slice(0, depth)))) guarded[0] = 1
  }
  return guarded
}

/** With one column, the file has no delimiter to show which is its own. */
function guardDelimiters({ values, offsets }: TextColumn, guarded: Uint8Array): Uint8Array {
  const text = bufferOf(values).subarray(0, offsets[guarded.length])
  for (const delimiter of DELIMITERS) {
    for (let p = text.indexOf(delimiter), row = 0; p >= 0; p = text.indexOf(delimiter, offsets[row + 1])) {
      while (offsets[row + 1] <= p) row++
      guarded[row] = 1
    }
  }
  return guarded
}

/** Whether a name, left bare, could be trimmed, split, or taken for data or a note. */
export function nameNeedsQuotes(name: string): boolean {
  return /^$|^\s|\s$|^sep=|^'|[\r\n]/i.test(name) || isValue(name) || DELIMITERS.some((mark) => name.includes(mark))
}
