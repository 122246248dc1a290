export const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

const float = new Float64Array(1)
const floatWords = new Int32Array(float.buffer)

/**
 * An unsigned number with an exponent, or with 16 or 17 digits, as programs print floats. NaN unless it is sure that
 * the float prints back as the same number.
 */
export function longFloat(bytes: Uint8Array, start: number, end: number, point: number): number {
  let low = 0
  let near = 0
  let last = -1
  let pointAt = -1
  let p = start
  for (; p < end; p++) {
    const digit = bytes[p] - 0x30
    if (digit >>> 0 <= 9) {
      low = (Math.imul(low, 10) + digit) | 0
      near = near * 10 + digit
      last = digit
    } else if (bytes[p] === point && pointAt < 0) pointAt = p
    else break
  }
  if (last < 0 || pointAt === p - 1) return Number.NaN
  const scale = (pointAt < 0 ? 0 : p - pointAt - 1) - (p < end ? exponentAt(bytes, p, end, pointAt >= 0) : 0)
  if (!(Math.abs(scale) <= 22)) return Number.NaN
  if (near < 1e15) return scale < 0 ? near * POWERS[-scale] : near / POWERS[scale]
  return near < 1e17 && scale >= 0 ? shortestFloat(near, (low - (near | 0)) | 0, POWERS[scale], last) : Number.NaN
}

/** Without a point or a sign, `12E3` is not plainly a number. */
function exponentAt(bytes: Uint8Array, start: number, end: number, hasPoint: boolean): number {
  const sign = bytes[start + 1]
  const signed = sign === 0x2b || sign === 0x2d
  const first = start + (signed ? 2 : 1)
  if ((bytes[start] | 0x20) !== 0x65 || first >= end || end - first > 3 || !(signed || hasPoint)) return Number.NaN
  let exponent = 0
  for (let p = first; p < end; p++) {
    if ((bytes[p] - 0x30) >>> 0 > 9) return Number.NaN
    exponent = exponent * 10 + bytes[p] - 0x30
  }
  return sign === 0x2d ? -exponent : exponent
}

/** The upper 26 bits, so that products of halves are exact. */
function upperHalf(value: number): number {
  const spread = value * 134_217_729
  return spread - (spread - value)
}

/** The float nearest to `(near + error) / power`, if those digits, which end in `last`, are its shortest spelling. */
function shortestFloat(near: number, error: number, power: number, last: number): number {
  const guess = near / power
  const product = guess * power
  const a = upperHalf(guess)
  const b = upperHalf(power)
  const lost = a * b - product + a * (power - b) + (guess - a) * b + (guess - a) * (power - b)
  const residue = near - product - lost + error
  const value = guess + residue / power
  // In units of the last digit: how far the text lies above the float, and how far the float's range reaches.
  const above = residue - (value - guess) * power
  float[0] = value
  if (floatWords[0] === 0) return Number.NaN
  floatWords[0] = 0
  floatWords[1] &= 0x7ff0_0000
  const reach = float[0] * 2 ** -53 * power
  const nearest = Math.abs(above) < Math.min(reach, 0.5) * 0.999_999
  const shortest = Math.min(Math.abs(last - above), 10 - last + above) > reach * 1.000_001
  return nearest && shortest ? value : Number.NaN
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
