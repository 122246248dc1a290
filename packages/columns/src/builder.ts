import { type Column, type DataType, EtlError } from '@etl/plugin-api'
import { clearBit, countBits, newBitmap, setBit } from './bitmap.js'
import { hasOffsets, widthOf } from './types.js'
import { type Value, valuesOver } from './value.js'

/** Spare bytes after the reserved ones, so that a copy by words may overshoot. */
const SLACK = 8
const MAX_BYTES = 0x7fff_ff00
/** Up to this length, a loop is quicker than a call into the runtime. */
const SHORT = 48

// V8 has many kinds of string, and a loop that has met more than four looks a method up anew on each turn.
const CHAR_CODE_AT = String.prototype.charCodeAt
const encoder = new TextEncoder()
const NOTHING = new ArrayBuffer(0)

/**
 * Grows one column. A kernel may fill it directly: `reserve`, then read the arrays (which `reserve` may replace),
 * write the rows from `length` on, clear the `validity` bits of the nulls, and raise `length`. With offsets, every row
 * sets `offsets[row + 1]`, null or not.
 */
export class ColumnBuilder {
  readonly type: DataType
  length = 0
  /** As in the finished column. `bytes`, `words` and `view` show the same memory, which starts as zeros. */
  values: Column['values']
  bytes: Uint8Array = new Uint8Array(NOTHING)
  words: Int32Array = new Int32Array(NOTHING)
  view: DataView = new DataView(NOTHING)
  offsets: Int32Array = new Int32Array(1)
  /** Every bit starts set. */
  validity: Uint8Array = this.bytes
  private capacity = 0
  private readonly width: number
  private readonly variable: boolean

  constructor(type: DataType, capacity = 0) {
    this.type = type
    this.values = valuesOver(type, NOTHING)
    this.width = widthOf(type)
    this.variable = hasOffsets(type)
    this.reserve(capacity)
  }

  /** Makes room for this many more rows and, in a type with offsets, this many more bytes. */
  reserve(rows: number, bytes = 0): void {
    if (this.length + rows > this.capacity) this.growRows(Math.max(this.length + rows, this.capacity * 2))
    if (bytes === 0 || !this.variable) return
    const needed = this.offsets[this.length] + bytes
    if (needed + SLACK > this.bytes.length) this.growBytes(Math.max(needed, Math.min(this.bytes.length * 2, MAX_BYTES)))
  }

  append(value: Value | null): void {
    if (typeof value === 'string') this.appendString(value)
    else if (value instanceof Uint8Array) this.appendBytes(value, 0, value.length)
    else {
      if (this.length === this.capacity) this.reserve(1)
      this.put(this.length++, value)
    }
  }

  /** Adds a string, json, binary or uuid cell. Text must be valid UTF-8. */
  appendBytes(source: Uint8Array, start: number, end: number): void {
    this.reserve(1, end - start)
    const { bytes } = this
    let at = this.variable ? this.offsets[this.length] : this.length * this.width
    this.length++
    if (this.variable) this.offsets[this.length] = at + end - start
    if (end - start > SHORT) bytes.set(source.subarray(start, end), at)
    else for (let from = start; from < end; from++) bytes[at++] = source[from]
  }

  /** Gives the column away, and leaves the builder empty. */
  finish(): Column {
    const { length, variable } = this
    if (this.bytes.length === 0) this.growBytes(0)
    const size = variable ? this.offsets[length] : this.sizeOf(length)
    const column: Column = {
      values: this.values.subarray(0, size / this.values.BYTES_PER_ELEMENT),
      offsets: variable ? this.offsets.subarray(0, length + 1) : undefined,
      validity: countBits(this.validity, length) < length ? this.validity.subarray(0, (length + 7) >> 3) : undefined,
    }
    this.length = 0
    this.capacity = 0
    this.adopt(NOTHING)
    this.validity = this.bytes
    if (variable) this.offsets = new Int32Array(1)
    return column
  }

  private put(row: number, value: boolean | number | bigint | null): void {
    if (value === null) {
      clearBit(this.validity, row)
      if (this.variable) this.offsets[row + 1] = this.offsets[row]
    } else if (typeof value === 'boolean') {
      if (value) setBit(this.bytes, row)
    } else if (typeof value === 'bigint') {
      this.view.setBigInt64(row * this.width, value, true)
      if (this.width === 16) this.view.setBigInt64(row * 16 + 8, value >> 64n, true)
    } else this.values[row] = value
  }

  private appendString(text: string): void {
    const { length } = text
    const short = length <= SHORT
    this.reserve(1, short ? length * 3 : Buffer.byteLength(text))
    const { bytes } = this
    const start = this.offsets[this.length]
    let size = 0
    for (; short && size < length; size++) {
      const code = CHAR_CODE_AT.call(text, size)
      if (code > 0x7f) break
      bytes[start + size] = code
    }
    if (size < length) size = encoder.encodeInto(text, bytes.subarray(start)).written
    this.offsets[++this.length] = start + size
  }

  private sizeOf(rows: number): number {
    return this.width ? rows * this.width : (rows + 7) >> 3
  }

  private growRows(capacity: number): void {
    const validity = newBitmap(capacity).fill(0xff)
    validity.set(this.validity)
    this.validity = validity
    this.capacity = capacity
    if (this.variable) {
      const offsets = new Int32Array(capacity + 1)
      offsets.set(this.offsets)
      this.offsets = offsets
    } else this.growBytes(this.sizeOf(capacity))
  }

  private growBytes(size: number): void {
    if (size > MAX_BYTES) {
      throw new EtlError({ code: 'data.too_large', reason: 'one column of a batch would take more than 2 GB' })
    }
    const old = this.bytes
    this.adopt(new ArrayBuffer((size + SLACK + 7) & ~7))
    this.bytes.set(old)
  }

  private adopt(buffer: ArrayBuffer): void {
    this.values = valuesOver(this.type, buffer)
    this.bytes = new Uint8Array(buffer)
    this.words = new Int32Array(buffer)
    this.view = new DataView(buffer)
  }
}

export function nullColumn(type: DataType, length: number): Column {
  const builder = new ColumnBuilder(type, length)
  builder.validity.fill(0)
  builder.length = length
  return builder.finish()
}
