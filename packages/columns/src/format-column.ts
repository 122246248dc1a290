import type { Column, DataType } from '@etl/plugin-api'
import { getBit } from './bitmap.js'
import { textSize } from './concat.js'
import { type FormatOptions, formatValue } from './format-value.js'
import { writeBytes } from './scratch.js'
import { getValue, type TextColumn, type Value } from './value.js'
import { writeAscii } from './write-digits.js'
import { dateWriter, timestampWriter, timeWriter } from './write-moments.js'
import {
  type CellWriter,
  decimalWriter,
  float32Writer,
  float64Writer,
  int32Writer,
  int64Writer,
} from './write-numbers.js'

/** No fixed-width value has a longer text, overshoot included. */
export const WIDEST_CELL = 48

/** A string column of what `formatValue` gives for each row. A string or json column is returned as it is. */
export function formatColumn(type: DataType, column: Column, length: number, options?: FormatOptions): TextColumn {
  if (type.kind === 'string' || type.kind === 'json') return column as TextColumn
  const { validity, unchanged, before } = column
  const write = cellWriter(type, column, options)
  const offsets = new Int32Array(length + 1)
  const most = length * WIDEST_CELL + textSize(column, length) * 2
  const values = writeBytes(most, (out) => writeCells(write, validity, offsets, out))
  if (!unchanged && !before) return { values, offsets, validity }
  return { values, offsets, validity, unchanged, before: before && formatColumn(type, before, length, options) }
}

function writeCells(write: CellWriter, validity: Uint8Array | undefined, offsets: Int32Array, out: DataView): number {
  let at = 0
  for (let row = 0; row < offsets.length - 1; row++) {
    if (validity === undefined || getBit(validity, row)) at = write(out, at, row)
    offsets[row + 1] = at
  }
  return at
}

/** Writes what `formatValue` gives for a row that is not null, in a column of any type but string and json. */
export function cellWriter(type: DataType, column: Column, options?: FormatOptions): CellWriter {
  const rare: CellWriter = (out, at, row) =>
    writeAscii(out, at, formatValue(getValue(type, column, row) as Value, type, options))
  switch (type.kind) {
    case 'boolean':
      return booleanWriter(column.values as Uint8Array)
    case 'int32':
      return int32Writer(column)
    case 'int64':
      return int64Writer(column)
    case 'float32':
      return float32Writer(column, rare)
    case 'float64':
      return float64Writer(column, rare)
    case 'decimal':
      return decimalWriter(column, type.scale, rare)
    case 'date':
      return dateWriter(column, rare)
    case 'time':
      return timeWriter(column, rare)
    case 'timestamp':
      return timestampWriter(column, type.unit, type.utc, options?.iso ? 'T' : ' ', rare)
    case 'uuid':
      return uuidWriter(column.values as Uint8Array)
    default:
      return binaryWriter(column as TextColumn)
  }
}

const TRUE = 0x65757274
const FALS = 0x736c6166

function booleanWriter(bits: Uint8Array): CellWriter {
  return (out, at, row) => {
    const bit = (bits[row >> 3] >> (row & 7)) & 1
    out.setInt32(at, FALS + bit * (TRUE - FALS), true)
    out.setUint8(at + 4, 0x65)
    return at + 5 - bit
  }
}

const HEX_PAIRS = Uint16Array.from({ length: 256 }, (_, byte) => {
  const pair = byte.toString(16).padStart(2, '0')
  return pair.charCodeAt(0) | (pair.charCodeAt(1) << 8)
})

function uuidWriter(bytes: Uint8Array): CellWriter {
  return (out, start, row) => {
    let at = start
    for (let index = 0; index < 16; index++, at += 2) {
      if (index >= 4 && index <= 10 && index % 2 === 0) out.setUint8(at++, 0x2d)
      out.setUint16(at, HEX_PAIRS[bytes[row * 16 + index]], true)
    }
    return at
  }
}

function binaryWriter({ values, offsets }: TextColumn): CellWriter {
  return (out, start, row) => {
    let at = writeAscii(out, start, '\\x')
    for (let from = offsets[row]; from < offsets[row + 1]; from++, at += 2)
      out.setUint16(at, HEX_PAIRS[values[from]], true)
    return at
  }
}
