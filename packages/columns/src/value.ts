import type { Column, DataType } from '@etl/plugin-api'
import { getBit, isValid } from './bitmap.js'

/**
 * One cell. `number`: int32, floats, and a date in days. `bigint`: int64, time, timestamp, and a decimal unscaled.
 * `string`: string and json. `Uint8Array`: binary and uuid.
 */
export type Value = boolean | number | bigint | string | Uint8Array

/** A column of a type that has offsets. */
export interface TextColumn extends Column {
  readonly values: Uint8Array
  readonly offsets: Int32Array
}

// A byte-order mark at the start of a cell is part of its value.
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** Reads one cell. It allocates, so loops over many rows should read the column's arrays instead. */
export function getValue(type: DataType, column: Column, row: number): Value | null {
  if (!isValid(column, row)) return null
  switch (type.kind) {
    case 'boolean':
      return getBit(column.values as Uint8Array, row)
    case 'string':
    case 'json':
      return decoder.decode(cellBytes(column as TextColumn, row))
    case 'binary':
      return new Uint8Array(cellBytes(column as TextColumn, row))
    case 'uuid':
      return new Uint8Array((column.values as Uint8Array).subarray(row * 16, row * 16 + 16))
    case 'decimal': {
      const halves = column.values as BigInt64Array
      return (halves[row * 2 + 1] << 64n) | BigInt.asUintN(64, halves[row * 2])
    }
    default:
      return column.values[row]
  }
}

function cellBytes({ values, offsets }: TextColumn, row: number): Uint8Array {
  return values.subarray(offsets[row], offsets[row + 1])
}

/** Fixed-width values as 32-bit words, low word first. A view, unless the bytes of a uuid column are not aligned. */
export function words({ values }: Column): Int32Array {
  const aligned = values.byteOffset % 4 === 0 ? values : new Uint8Array(bytesOf(values))
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >> 2)
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength)
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength)
}

/** A buffer as the kind of array that columns of this type hold. */
export function valuesOver(type: DataType, buffer: ArrayBufferLike): Column['values'] {
  switch (type.kind) {
    case 'int32':
    case 'date':
      return new Int32Array(buffer)
    case 'int64':
    case 'time':
    case 'timestamp':
    case 'decimal':
      return new BigInt64Array(buffer)
    case 'float32':
      return new Float32Array(buffer)
    case 'float64':
      return new Float64Array(buffer)
    default:
      return new Uint8Array(buffer)
  }
}

/**
 * The integer whose 1, 2 or 4 words start at `at`, as a number. NaN when its size is 2^53 or more, where
 * a number would not be exact.
 */
export function safeInteger(source: Int32Array, at: number, count: number): number {
  if (count === 1) return source[at]
  const high = source[at + 1]
  if (count === 4 && (source[at + 2] !== high >> 31 || source[at + 3] !== high >> 31)) return Number.NaN
  const value = high * 0x1_0000_0000 + (source[at] >>> 0)
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : Number.NaN
}

/** Stores a whole number, of a size below 2^63, as the `count` words from `at`. */
export function storeInteger(target: Int32Array, at: number, count: number, value: number): void {
  target[at] = value
  if (count === 1) return
  const high = Math.floor(value / 0x1_0000_0000) | 0
  target[at + 1] = high
  if (count === 2) return
  target[at + 2] = high >> 31
  target[at + 3] = high >> 31
}
