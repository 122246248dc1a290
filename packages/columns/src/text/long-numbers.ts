import { fillTen, GREATEST_POWER, TENS } from '../float-tables.js'

export const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

/** Far more than the sums below are off by. What comes this close to a boundary is left undecided. */
const DOUBT = 2 ** -13
const NO_EXPONENT = -9999

/** The exponent from its `e` on, or one out of any range. Without a point or a sign, `12E3` is not plainly a number. */
export function exponentAt(bytes: Uint8Array, start: number, end: number, hasPoint: boolean): number {
  const sign = bytes[start + 1]
  const signed = sign === 0x2b || sign === 0x2d
  const first = start + (signed ? 2 : 1)
  if ((bytes[start] | 0x20) !== 0x65 || first >= end || end - first > 3 || !(signed || hasPoint)) return NO_EXPONENT
  let exponent = 0
  for (let p = first; p < end; p++) {
    if ((bytes[p] - 0x30) >>> 0 > 9) return NO_EXPONENT
    exponent = exponent * 10 + bytes[p] - 0x30
  }
  return sign === 0x2d ? -exponent : exponent
}

/**
 * The float nearest to some digits × 10^`power`. NaN unless it is sure of that, and that the float prints back as the
 * same number. The digits are given as a float near them, their exact low word, and the last of them.
 */
export function longFloat(near: number, low: number, last: number, power: number): number {
  if (!(near < 1e17) || Math.abs(power) > GREATEST_POWER) return Number.NaN
  const entry = (power + GREATEST_POWER) << 1
  if (TENS[entry] === 0) fillTen(power)
  const coarse = TENS[entry]
  const fine = TENS[entry | 1]
  const unit = coarse + fine
  const spread = near * 134_217_729
  const top = spread - (spread - near)
  const bottom = near - top + ((low - (near | 0)) | 0)
  const exact = top * coarse
  const small = top * fine + bottom * unit
  const value = exact + small
  // How far the text lies above the float.
  const above = exact - value + small
  if (value + above * (1 + DOUBT) !== value) return Number.NaN
  // With 16 or 17 digits, no other spelling as long may be nearer, and none that is shorter may read as the same float.
  const isOwn =
    near < 1e15 ||
    (Math.abs(above) < unit * (0.5 - DOUBT) &&
      value + (above - last * unit) * (1 - DOUBT) !== value &&
      value + (above + (10 - last) * unit) * (1 - DOUBT) !== value)
  return isOwn ? value : Number.NaN
}

/** Stores digits, among which there may be a point, and then `zeros` more, as 128 bits. False past `precision`. */
export function setLongDecimal(
  words: Int32Array,
  at: number,
  text: Uint8Array,
  zeros: number,
  precision: number,
  negative: boolean,
): boolean {
  let count = 0
  for (let p = 0; p < text.length + zeros; p++) {
    let carry = p < text.length ? text[p] - 0x30 : 0
    if (carry >>> 0 > 9 || (count === 0 && carry === 0)) continue
    if (++count > precision) return false
    if (negative) carry = -carry
    for (let word = at; word < at + 4; word++) {
      const sum = (words[word] >>> 0) * 10 + carry
      words[word] = sum
      carry = Math.floor(sum * 2 ** -32)
    }
  }
  return true
}
