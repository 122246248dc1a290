import { type ColumnTest, formatColumn, isValid } from '@etl/columns'
import type { DataType } from '@etl/plugin-api'

export type TextOperator = 'contains' | 'starts_with' | 'ends_with'

/** Looks for UTF-8 bytes in each cell's text. A match of whole characters can only start at a character. */
export function compileTextTest(type: DataType, operator: TextOperator, text: string): ColumnTest {
  const wanted = new TextEncoder().encode(text)
  return (column, length) => {
    const { values, offsets } = formatColumn(type, column, length)
    const mask = new Uint8Array(length)
    for (let row = 0; row < length; row++) {
      const first = offsets[row]
      const last = offsets[row + 1] - wanted.length
      if (last < first || !isValid(column, row)) continue
      if (occurs(wanted, values, operator === 'ends_with' ? last : first, operator === 'starts_with' ? first : last))
        mask[row] = 1
    }
    return mask
  }
}

function occurs(wanted: Uint8Array, values: Uint8Array, first: number, last: number): boolean {
  if (wanted.length === 0) return true
  const lead = wanted[0]
  for (let start = first; start <= last; start++) {
    if (values[start] !== lead) continue
    let size = 1
    while (size < wanted.length && values[start + size] === wanted[size]) size++
    if (size === wanted.length) return true
  }
  return false
}
