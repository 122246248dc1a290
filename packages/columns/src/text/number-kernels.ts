import type { Cells } from './cells.js'
import { type Output, setInt64, setNull } from './kernel.js'
import { longFloat, POWERS, setLongDecimal } from './long-numbers.js'

const MINUS = 0x2d
const ZERO = 0x30
const TRUE = 0x65757274
const FALS = 0x736c6166
const LOWER_CASE = 0x20202020

/** Up to 9 digits into one word each, or up to 18 into two. Leading zeros and `-0` are not plain. */
export function readIntegers(cells: Cells, from: number, output: Output, wide: boolean): number {
  const { bytes, bounds, stride, length } = cells
  const { words } = output
  for (let row = from, at = cells.first + from * stride; row < length; row++, at += stride) {
    let p = bounds[at]
    if (p < 0) {
      setNull(output, row)
      continue
    }
    const end = bounds[at + 1]
    const negative = bytes[p] === MINUS
    if (negative) p++
    const digits = end - p
    if (digits < 1 || (bytes[p] === ZERO && (digits > 1 || negative))) return row
    let low = 0
    if (digits <= 9) {
      for (; p < end; p++) {
        const digit = bytes[p] - ZERO
        if (digit >>> 0 > 9) return row
        low = (Math.imul(low, 10) + digit) | 0
      }
      if (negative) low = -low | 0
      if (wide) {
        words[row * 2] = low
        words[row * 2 + 1] = low >> 31
      } else words[row] = low
      continue
    }
    if (!wide || digits > 18) return row
    let near = 0
    for (; p < end; p++) {
      const digit = bytes[p] - ZERO
      if (digit >>> 0 > 9) return row
      low = (Math.imul(low, 10) + digit) | 0
      near = near * 10 + digit
    }
    setInt64(words, row * 2, negative ? -low | 0 : low, negative ? -near : near)
  }
  return length
}

/** Up to 15 digits always print back as they were, and one division by an exact power of ten rounds them right. */
export function readFloats(cells: Cells, from: number, output: Output, values: Float64Array, point: number): number {
  const { bytes, bounds, stride, length } = cells
  for (let row = from, at = cells.first + from * stride; row < length; row++, at += stride) {
    let p = bounds[at]
    if (p < 0) {
      setNull(output, row)
      continue
    }
    const end = bounds[at + 1]
    const negative = bytes[p] === MINUS
    if (negative) p++
    if (p >= end || (bytes[p] === ZERO && p + 1 < end && bytes[p + 1] !== point)) return row
    const start = p
    let digits = 0
    let scale = 0
    for (; p < end; p++) {
      const digit = bytes[p] - ZERO
      if (digit >>> 0 <= 9) digits = digits * 10 + digit
      else if (digit === point - ZERO && scale === 0 && p + 1 < end) scale = end - p - 1
      else break
    }
    const size =
      p === end && digits < 1e15 && scale <= 22 ? digits / POWERS[scale] : longFloat(bytes, start, end, point)
    if (Number.isNaN(size)) return row
    values[row] = negative ? -size : size
  }
  return length
}

/** Digits with no more places than the scale. */
export function readDecimals(
  cells: Cells,
  from: number,
  output: Output,
  type: { readonly precision: number; readonly scale: number },
  point: number,
): number {
  const { bytes, bounds, stride, length } = cells
  const { words } = output
  const limit = POWERS[Math.min(type.precision, 18)]
  for (let row = from, at = cells.first + from * stride; row < length; row++, at += stride) {
    let p = bounds[at]
    if (p < 0) {
      setNull(output, row)
      continue
    }
    const end = bounds[at + 1]
    const negative = bytes[p] === MINUS
    if (negative) p++
    if (p >= end || (bytes[p] === ZERO && p + 1 < end && bytes[p + 1] !== point)) return row
    const start = p
    let low = 0
    let near = 0
    let scale = 0
    for (; p < end; p++) {
      const digit = bytes[p] - ZERO
      if (digit >>> 0 <= 9) {
        low = (Math.imul(low, 10) + digit) | 0
        near = near * 10 + digit
      } else if (digit === point - ZERO && scale === 0 && p + 1 < end) scale = end - p - 1
      else return row
    }
    const zeros = type.scale - scale
    if (zeros < 0) return row
    // Past 2^53 `near` is not exact, so the bound keeps a margin.
    if (zeros > 18 || near * POWERS[zeros] >= limit * (1 - 2 ** -45)) {
      if (setLongDecimal(words, row * 4, bytes.subarray(start, end), zeros, type.precision, negative)) continue
      return row
    }
    for (let n = 0; n < zeros; n++) low = Math.imul(low, 10)
    near *= POWERS[zeros]
    setInt64(words, row * 4, negative ? -low | 0 : low, negative ? -near : near)
    words[row * 4 + 2] = words[row * 4 + 3] = words[row * 4 + 1] >> 31
  }
  return length
}

/** `true` and `false` in any letter case. */
export function readBooleans(cells: Cells, from: number, output: Output, view: DataView): number {
  const { bytes, bounds, stride, length } = cells
  const { words } = output
  for (let row = from, at = cells.first + from * stride; row < length; row++, at += stride) {
    const p = bounds[at]
    if (p < 0) {
      setNull(output, row)
      continue
    }
    const size = bounds[at + 1] - p
    if (size < 4) return row
    const word = view.getInt32(p, true) | LOWER_CASE
    if (size === 4 && word === TRUE) words[row >> 5] |= 1 << (row & 31)
    else if (size !== 5 || word !== FALS || (bytes[p + 4] | 0x20) !== 0x65) return row
  }
  return length
}
