import { fillTen, GREATEST_POWER, TENS } from '../float-tables.js'
import { POWERS_OF_TEN } from '../write-digits.js'
import type { Cells } from './cells.js'
import { quadOf, strayBits, ZEROS } from './digits.js'
import { type Output, setNull } from './kernel.js'

const MINUS = 0x2d
const ZERO = 0x30
/** Far more than the sums below are off by. What comes this close to a boundary is left undecided. */
const DOUBT = 2 ** -13
const NO_EXPONENT = -9999

/**
 * Up to 15 digits always print back as they were, and one division by an exact power of ten rounds them right. More, or
 * an exponent, take a closer look.
 */
export function readFloats(
  cells: Cells,
  from: number,
  output: Output,
  values: Float64Array,
  point: number,
  view: DataView,
): number {
  const { bytes, bounds, stride, length } = cells
  for (let row = from | 0, at = (cells.first + from * stride) | 0; row < length; row++, at = (at + stride) | 0) {
    const first = bounds[at]
    if (first < 0) {
      setNull(output, row)
      continue
    }
    const end = bounds[(at + 1) | 0]
    // The last digits are read as a word, which may start before the cell.
    if (first < 4 || first === end) return row
    // -1 or 0.
    const sign = ((bytes[first] ^ MINUS) - 1) >> 31
    const start = (first - sign) | 0
    let p = start
    let low = 0
    let near = 0
    let byte = 0
    for (; p < end; p = (p + 1) | 0) {
      byte = bytes[p]
      const digit = byte - ZERO
      if (digit >>> 0 > 9) break
      low = (Math.imul(low, 10) + digit) | 0
      near = near * 10 + digit
    }
    const whole = (p - start) | 0
    if (whole > 1 && bytes[start] === ZERO) return row
    let scale = 0
    if (p < end && byte === point) {
      const fraction = (p + 1) | 0
      p = fraction
      // Four digits at a time, or as many as are left.
      for (let stop = end; p < stop; ) {
        const short = (p + 4 - stop) & ((stop - p - 4) >> 31)
        const digits = (view.getInt32((p - short) | 0, true) ^ ZEROS) & (-1 << (short << 3))
        const strays = strayBits(digits)
        if (strays !== 0) {
          stop = (p - short + ((31 - Math.clz32(strays & (0 - strays))) >> 3)) | 0
          continue
        }
        const quad = quadOf(digits)
        const factor = POWERS_OF_TEN[4 - short]
        low = (Math.imul(low, factor) + quad) | 0
        near = near * factor + quad
        p = (p + 4 - short) | 0
      }
      scale = (p - fraction) | 0
      if (scale === 0) return row
    } else if (whole === 0 || (near === 0 && p < end)) return row
    if (p === end && near < 1e15 && scale <= 22) values[row] = (near * (sign | 1)) / POWERS_OF_TEN[scale]
    else {
      const power = (p < end ? exponentAt(bytes, p, end, scale > 0) : 0) - scale
      values[row] = near
      if (!scaleDigits(values, row, low, bytes[(p - 1) | 0] - ZERO, power, sign)) return row
    }
  }
  return length
}

/** The exponent from its `e` on, or one out of any range. Without a point or a sign, `12E3` is not plainly a number. */
function exponentAt(bytes: Uint8Array, start: number, end: number, hasPoint: boolean): number {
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
 * Turns digits into the float nearest to them × 10^`power`, if it is sure of that, and that the float prints back as the
 * same number. They are given as their exact low word, the last of them, and a float near them in `values[row]`: one
 * that is passed to a function that is not inlined is allocated.
 */
function scaleDigits(
  values: Float64Array,
  row: number,
  low: number,
  last: number,
  power: number,
  sign: number,
): boolean {
  const near = values[row]
  values[row] = 0
  if (!(near < 1e17) || Math.abs(power) > GREATEST_POWER) return false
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
  if (value + above * (1 + DOUBT) !== value) return false
  // With 16 or 17 digits, no other spelling as long may be nearer, and none that is shorter may read as the same float.
  const isOwn =
    near < 1e15 ||
    (Math.abs(above) < unit * (0.5 - DOUBT) &&
      value + (above - last * unit) * (1 - DOUBT) !== value &&
      value + (above + (10 - last) * unit) * (1 - DOUBT) !== value)
  if (isOwn) values[row] = value * (sign | 1)
  return isOwn
}
