import { POWERS_OF_TEN } from '../write-digits.js'
import type { Cells } from './cells.js'
import { digitsBefore } from './digits.js'
import { type Output, setInt64, setNull } from './kernel.js'
import { setLongDecimal } from './long-decimals.js'

const MINUS = 0x2d
const ZERO = 0x30
const TRUE = 0x65757274
const FALS = 0x736c6166
const LOWER_CASE = 0x20202020

/** Up to 9 digits into one word each, or up to 18 into two. Leading zeros and `-0` are not plain. */
export function readIntegers(cells: Cells, from: number, output: Output, view: DataView, wide: boolean): number {
  const { bounds, stride, length } = cells
  const { words } = output
  for (let row = from, at = cells.first + from * stride; row < length; row++, at = (at + stride) | 0) {
    const p = bounds[at]
    if (p < 0) {
      setNull(output, row)
      continue
    }
    const end = bounds[(at + 1) | 0]
    // Digits are read eight at a time from the end, which needs that many bytes before it.
    if (p < 8 || p === end) return row
    // -1 or 0.
    const sign = ((view.getUint8(p) ^ MINUS) - 1) >> 31
    const digits = (end - p + sign) | 0
    if (digits < 1 || (view.getUint8((p - sign) | 0) === ZERO && end - p > 1)) return row
    if (digits > 8) {
      if (digits > (wide ? 18 : 9) || !setLongInteger(words, row, view, end, digits, sign, wide)) return row
      continue
    }
    const size = digitsBefore(view, end, digits)
    if (size < 0) return row
    const value = ((size ^ sign) - sign) | 0
    if (wide) {
      words[row << 1] = value
      words[(row << 1) | 1] = value >> 31
    } else words[row] = value
  }
  return length
}

function setLongInteger(
  words: Int32Array,
  row: number,
  view: DataView,
  end: number,
  digits: number,
  sign: number,
  wide: boolean,
): boolean {
  const last = digitsBefore(view, end, 8)
  const middle = digitsBefore(view, end - 8, Math.min(digits - 8, 8))
  const first = digits > 16 ? digitsBefore(view, end - 16, digits - 16) : 0
  if ((first | middle | last) < 0) return false
  const low = Math.imul(Math.imul(Math.imul(first, 1e8) + middle, 1e8) + last, sign | 1)
  if (wide) setInt64(words, row * 2, low, ((first * 1e8 + middle) * 1e8 + last) * (sign | 1))
  else words[row] = low
  return true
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
  const limit = POWERS_OF_TEN[Math.min(type.precision, 18)]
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
    if (zeros > 18 || near * POWERS_OF_TEN[zeros] >= limit * (1 - 2 ** -45)) {
      if (setLongDecimal(words, row * 4, bytes.subarray(start, end), zeros, type.precision, negative)) continue
      return row
    }
    for (let n = 0; n < zeros; n++) low = Math.imul(low, 10)
    near *= POWERS_OF_TEN[zeros]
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
