import { isAscii } from 'node:buffer'
import type { Batch, Column, DataType, Row } from '@etl/plugin-api'
import { getBit, isValid } from './bitmap.js'
import { formatColumn } from './format-column.js'
import { parseJson } from './js-json.js'
import { getValue, safeInteger, type TextColumn, words } from './value.js'

type CellReader = (row: number) => unknown

/**
 * Plain objects. An int64 is a number when that is exact, else a bigint. A decimal, date, time, timestamp or uuid is a
 * string, binary is a `Uint8Array`, and json is parsed. A cell that an update left unchanged is left out.
 */
export function batchToRows({ schema, columns, length }: Batch): Row[] {
  // Copies of a template share one shape, and have `__proto__` as an own property where a column has that name.
  const template: Row = Object.fromEntries(schema.fields.map(({ name }) => [name, null]))
  const rows: Row[] = []
  for (let row = 0; row < length; row++) rows.push({ ...template })
  schema.fields.forEach(({ name, type }, at) => {
    const column = columns[at]
    const read = readerFor(type, column, length)
    for (let row = 0; row < length; row++) {
      if (column.unchanged && getBit(column.unchanged, row)) delete rows[row][name]
      else if (isValid(column, row)) rows[row][name] = read(row)
    }
  })
  return rows
}

function readerFor(type: DataType, column: Column, length: number): CellReader {
  const { values } = column
  switch (type.kind) {
    case 'int32':
    case 'float32':
    case 'float64':
      return (row) => values[row]
    case 'int64': {
      const halves = words(column)
      return (row) => {
        if (halves[row * 2 + 1] === halves[row * 2] >> 31) return halves[row * 2]
        return safeInteger(halves, row * 2, 2) || values[row]
      }
    }
    case 'boolean':
    case 'binary':
      return (row) => getValue(type, column, row)
    case 'json': {
      const read = textReader(column as TextColumn, length)
      return (row) => parseJson(read(row))
    }
    default:
      return textReader(formatColumn(type, column, length, { iso: true }), length)
  }
}

/** Decoding costs most per call, so all the bytes become one string, and only cells beyond ASCII are decoded alone. */
function textReader({ values, offsets }: TextColumn, length: number): (row: number) => string {
  const first = offsets[0]
  const bytes = Buffer.from(values.buffer, values.byteOffset + first, offsets[length] - first)
  const all = bytes.toString('latin1')
  if (isAscii(bytes)) return (row) => all.slice(offsets[row] - first, offsets[row + 1] - first)
  return (row) => {
    const start = offsets[row] - first
    const end = offsets[row + 1] - first
    for (let at = start; at < end; at++) if (bytes[at] > 0x7f) return bytes.toString('utf8', start, end)
    return all.slice(start, end)
  }
}
