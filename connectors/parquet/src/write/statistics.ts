import { countValid, viewOf } from '@etl/columns'
import type { DataType } from '@etl/plugin-api'
import { bytesOf } from '../bytes.js'
import type { Bounds } from '../provenance.js'
import { storageOf } from './storage.js'

const LONGEST_BOUND = 64

/** Finds the bounds of `count` PLAIN values, at least one, that start a buffer. Undefined where none would be safe. */
export function boundsOf(type: DataType, plain: Uint8Array, count: number): Bounds | undefined {
  const { buffer } = plain
  const { words } = storageOf(type)
  if (type.kind === 'boolean') {
    const trues = countValid({ values: plain, validity: plain }, count)
    return exact(Uint8Array.of(trues === count ? 1 : 0), Uint8Array.of(trues > 0 ? 1 : 0))
  }
  if (type.kind === 'float32') return floatBounds(new Float32Array(buffer, 0, count))
  if (type.kind === 'float64') return floatBounds(new Float64Array(buffer, 0, count))
  if (words === 0) return byteArrayBounds(plain, type.kind !== 'binary')
  const [min, max] =
    words === 4
      ? bigEndianExtremes(viewOf(plain), type.kind === 'decimal')
      : integerExtremes(new Int32Array(buffer, 0, count * words), words)
  return exact(plain.slice(min, min + 4 * words), plain.slice(max, max + 4 * words))
}

function exact(min: Uint8Array, max: Uint8Array): Bounds {
  return { min, max, minIsExact: true, maxIsExact: true }
}

function floatBounds(values: Float32Array | Float64Array): Bounds | undefined {
  let min = values[0]
  let max = min
  for (let i = 0; i < values.length; i++) {
    const value = values[i]
    if (value >= min && value <= max) continue
    // Readers disagree on where NaN sorts, and would skip rows that they should keep.
    if (Number.isNaN(value)) return undefined
    if (value < min) min = value
    else max = value
  }
  const encode = (value: number): Uint8Array => bytesOf(values.slice(0, 1).fill(value))
  return exact(encode(min === 0 ? -0 : min), encode(max === 0 ? 0 : max))
}

/** The byte offsets of the least and the greatest of signed integers of one or two words. */
function integerExtremes(values: Int32Array, words: number): [number, number] {
  const last = words - 1
  let min = 0
  let max = 0
  let minHigh = values[last]
  let maxHigh = minHigh
  let minLow = values[0] >>> 0
  let maxLow = minLow
  for (let at = 0; at < values.length; at += words) {
    const high = values[at + last]
    const low = values[at] >>> 0
    if (high < minHigh || (high === minHigh && low < minLow)) {
      min = at
      minHigh = high
      minLow = low
    } else if (high > maxHigh || (high === maxHigh && low > maxLow)) {
      max = at
      maxHigh = high
      maxLow = low
    }
  }
  return [4 * min, 4 * max]
}

/** The same for values of 16 bytes. */
function bigEndianExtremes(view: DataView, signed: boolean): [number, number] {
  const compare = (a: number, b: number): number =>
    (signed ? view.getInt8(a) - view.getInt8(b) : 0) || compareBytes(view, a, 16, b, 16)
  let min = 0
  let max = 0
  for (let at = 16; at < view.byteLength; at += 16) {
    if (compare(at, min) < 0) min = at
    else if (compare(at, max) > 0) max = at
  }
  return [min, max]
}

function byteArrayBounds(plain: Uint8Array, text: boolean): Bounds | undefined {
  const view = viewOf(plain)
  let min = 4
  let max = 4
  let minLength = view.getInt32(0, true)
  let maxLength = minLength
  // Rounding may make unequal starts equal, but never puts them in the wrong order.
  const keyAt = (at: number): number => view.getUint32(at) * 2 ** 32 + view.getUint32(at + 4)
  const paddedKey = (at: number, length: number): number =>
    length >= 8 ? keyAt(at) : keyOfShort(plain.subarray(at, at + length))
  let minKey = paddedKey(min, minLength)
  let maxKey = minKey
  for (let at = 4, end = plain.length; at <= end; ) {
    const length = view.getInt32(at - 4, true)
    // Most values are told from both bounds by their first eight bytes, taken as one number.
    const key = length >= 8 ? keyAt(at) : Number.NaN
    if (!(key > minKey) && compareBytes(view, at, length, min, minLength) < 0) {
      min = at
      minLength = length
      minKey = paddedKey(at, length)
    } else if (!(key < maxKey) && compareBytes(view, at, length, max, maxLength) > 0) {
      max = at
      maxLength = length
      maxKey = paddedKey(at, length)
    }
    at += length + 4
  }
  const least = shorten(plain.subarray(min, min + minLength), text)
  const greatest = shorten(plain.subarray(max, max + maxLength), text)
  const maxIsExact = greatest.length === maxLength
  const above = maxIsExact ? greatest : successor(greatest, text)
  return above && { min: least, max: above, minIsExact: least.length === minLength, maxIsExact }
}

function keyOfShort(value: Uint8Array): number {
  const padded = new Uint8Array(8)
  padded.set(value)
  return Number(viewOf(padded).getBigUint64(0))
}

/** Unsigned, byte by byte, which is the order of big-endian words. */
function compareBytes(view: DataView, a: number, aLength: number, b: number, bLength: number): number {
  const shared = Math.min(aLength, bLength)
  let i = 0
  for (; i + 4 <= shared; i += 4) {
    const x = view.getUint32(a + i)
    const y = view.getUint32(b + i)
    if (x !== y) return x < y ? -1 : 1
  }
  for (; i < shared; i++) {
    const difference = view.getUint8(a + i) - view.getUint8(b + i)
    if (difference) return difference
  }
  return aLength - bLength
}

const continues = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80

/** A copy of the value's start. Text is cut between characters. */
function shorten(value: Uint8Array, text: boolean): Uint8Array {
  let end = Math.min(value.length, LONGEST_BOUND)
  while (text && continues(value[end])) end--
  return value.slice(0, end)
}

/** A value above all that start with `prefix`. In text, only the last byte of a character can safely go up. */
function successor(prefix: Uint8Array, text: boolean): Uint8Array | undefined {
  const at = prefix.findLastIndex((byte, i) =>
    text ? byte !== 0x7f && byte < 0xbf && !continues(prefix[i + 1]) : byte < 0xff,
  )
  if (at < 0) return undefined
  prefix[at]++
  return prefix.slice(0, at + 1)
}
