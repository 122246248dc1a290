import { formatColumn, hasOffsets, type TextColumn, viewOf, words } from '@etl/columns'
import { copyCells } from '@etl/connector-sql/dialect'
import type { Batch, Column, DataType } from '@etl/plugin-api'

// SQLite's record format: a header with a serial type for each value, then the values' bytes.
const INT32 = 4
const INT64 = 6
const FLOAT = 7
const ZERO = 8
const BLOB = 12
const TEXT = 13
/** SQLite has no NaN, and would store a null. It goes as text. */
const NAN = TEXT + 2 * 3
const FIXED_SIZES = Uint8Array.of(0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)

/** A batch, measured so that each of its rows can be given a place. */
export interface Records {
  readonly length: number
  readonly sizes: Int32Array
  /** Writes each row's record at its start, and uses the starts up. */
  write(out: Uint8Array, starts: Int32Array): void
}

export function varintSize(value: number): number {
  return value < 0x80 ? 1 : value < 0x4000 ? 2 : value < 0x20_0000 ? 3 : value < 0x1000_0000 ? 4 : 5
}

/** Returns where it ends. */
export function putVarint(out: Uint8Array, start: number, value: number): number {
  let at = start
  for (let shift = (varintSize(value) - 1) * 7; shift > 0; shift -= 7) out[at++] = (value >>> shift) | 0x80
  out[at] = value & 0x7f
  return at + 1
}

export function measureRecords({ schema, columns, length }: Batch): Records {
  const headers = new Int32Array(length)
  const sizes = new Int32Array(length)
  const stored = schema.fields.map(({ type }, at) => {
    const asText = !hasOffsets(type) && !['boolean', 'int32', 'int64', 'float64'].includes(type.kind)
    const column = asText ? formatColumn(type, columns[at], length) : columns[at]
    const kind = asText ? 'string' : type.kind
    const serials = serialTypes(kind, column, length)
    addSizes(serials, column.validity, headers, sizes)
    return { kind, column, serials }
  })
  for (let row = 0; row < length; row++) {
    headers[row] += varintSize(headers[row] + varintSize(headers[row]))
    sizes[row] += headers[row]
  }
  return {
    length,
    sizes,
    write(out, starts) {
      const bodies = new Int32Array(length)
      for (let row = 0; row < length; row++) {
        bodies[row] = starts[row] + headers[row]
        starts[row] = putVarint(out, starts[row], headers[row])
      }
      for (const { kind, column, serials } of stored) {
        putSerials(serials, out, starts)
        if (column.offsets) copyCells(column as TextColumn, length, out, bodies)
        else if (kind !== 'boolean') putNumbers(words(column), kind === 'int32' ? 1 : 2, serials, viewOf(out), bodies)
      }
    },
  }
}

function serialTypes(kind: DataType['kind'], column: Column, length: number): Int32Array {
  const serials = new Int32Array(length)
  const { offsets } = column
  if (offsets) {
    const base = kind === 'binary' ? BLOB : TEXT
    for (let row = 0; row < length; row++) serials[row] = base + 2 * (offsets[row + 1] - offsets[row])
  } else if (kind === 'int64') {
    const halves = words(column)
    for (let row = 0; row < length; row++) serials[row] = halves[2 * row + 1] === halves[2 * row] >> 31 ? INT32 : INT64
  } else if (kind === 'float64') {
    const floats = column.values as Float64Array
    for (let row = 0; row < length; row++) serials[row] = Number.isNaN(floats[row]) ? NAN : FLOAT
  } else if (kind === 'boolean') {
    const bits = column.values as Uint8Array
    for (let row = 0; row < length; row++) serials[row] = ZERO + ((bits[row >> 3] >> (row & 7)) & 1)
  } else serials.fill(INT32)
  return serials
}

/** Also turns the serial types of nulls into 0. */
function addSizes(serials: Int32Array, validity: Uint8Array | undefined, headers: Int32Array, sizes: Int32Array): void {
  for (let row = 0; row < serials.length; row++) {
    if (validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0) serials[row] = 0
    const serial = serials[row]
    headers[row] += varintSize(serial)
    sizes[row] += serial < BLOB ? FIXED_SIZES[serial] : (serial - BLOB) >> 1
  }
}

function putSerials(serials: Int32Array, out: Uint8Array, cursors: Int32Array): void {
  for (let row = 0; row < serials.length; row++) {
    if (serials[row] < 0x80) out[cursors[row]++] = serials[row]
    else cursors[row] = putVarint(out, cursors[row], serials[row])
  }
}

function putNumbers(source: Int32Array, stride: number, serials: Int32Array, out: DataView, cursors: Int32Array): void {
  for (let row = 0; row < serials.length; row++) {
    const serial = serials[row]
    const at = cursors[row]
    if (serial === INT32) {
      out.setInt32(at, source[row * stride])
      cursors[row] = at + 4
    } else if (serial === NAN) {
      out.setUint16(at, 0x4e61)
      out.setUint8(at + 2, 0x4e)
      cursors[row] = at + 3
    } else if (serial !== 0) {
      out.setInt32(at, source[row * 2 + 1])
      out.setInt32(at + 4, source[row * 2])
      cursors[row] = at + 8
    }
  }
}
