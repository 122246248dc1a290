import { QUADS, writeAscii, writeWhole } from './write-digits.js'

// A float is a 53-bit integer times a step, which is a power of two. Shift the decimal point until the step is between
// 0.1 and 1, and at most one whole number reads back as the float. If one does, it is the shortest spelling. If none
// does, one more digit is always enough. This is the idea of Giulietti's Schubfach, done here in doubles.

const ZEROS = 0x30303030
const EIGHT_ZEROS = Buffer.from('00000000').readDoubleBE()
const POINT = 0x2e
/** The sums below are off by less than this. What comes closer to a boundary is left undecided. */
const DOUBT = 2 ** -20

/** For each binary exponent: the shifted step's first 26 bits, and the rest of it. */
const STEPS = new Float64Array(2048 * 2)
/** For each binary exponent: by how many places the point was shifted. */
const SHIFTS = new Int16Array(2048)

/** Fills the tables, which a run without floats need not pay for. */
export function prepareLongFloats(): void {
  if (SHIFTS[1] !== 0) return
  const one = 1n << 128n
  let shift = 323
  let step = (one * 10n ** BigInt(shift)) >> 1074n
  for (let exponent = 1; exponent < 2047; exponent++, step *= 2n) {
    if (step >= one) {
      step /= 10n
      shift--
    }
    STEPS[exponent * 2] = Number(step >> 102n) * 2 ** -26
    STEPS[exponent * 2 + 1] = Number(BigInt.asUintN(102, step)) * 2 ** -128
    SHIFTS[exponent] = shift
  }
}

/** Writes the size of the float with these two words as `String` would, or returns -1 if it is not sure to. */
export function writeLongFloat(out: DataView, at: number, high: number, low: number): number {
  const exponent = (high >> 20) & 0x7ff
  if (exponent === 0 || exponent === 0x7ff) return ((high << 1) | low) === 0 ? writeAscii(out, at, '0') : -1
  const top = ((((high & 0xf_ffff) | 0x10_0000) << 5) | (low >>> 27)) * 2 ** 27
  const bottom = low & 0x7ff_ffff
  const coarse = STEPS[exponent << 1]
  const fine = STEPS[(exponent << 1) | 1]
  const step = coarse + fine
  // The upper end of what reads back as the float is `top * coarse`, which is exact and whole, plus this.
  const rest = bottom * coarse + (top + bottom) * fine + step * 0.5
  const carried = Math.floor(rest)
  const excess = rest - carried
  const tenths = (excess - step * 0.5) * 10 + 0.5
  const last = (tenths | 0) & Math.floor(step - excess)
  if (Math.abs(excess - 0.5) > 0.5 - DOUBT || Math.abs(excess - step) < DOUBT) return -1
  if (Math.abs(tenths - Math.floor(tenths) - 0.5) > 0.5 - DOUBT * 10 && last !== 0) return -1
  // Below a power of two, floats lie twice as close.
  if ((low | (high << 12)) === 0 && excess > step * 0.7) return -1
  const digits = top * coarse + carried
  const upper = (digits / 1e8) | 0
  // There are 15 or 16 digits before the last.
  const missing = (upper - 10_000_000) >>> 31
  const point = (16 - missing - SHIFTS[exponent]) | 0
  const start = (at + (point > 0 || point < -5 ? 1 : 2 - point)) | 0
  if (point <= 0) out.setFloat64(at, EIGHT_ZEROS)
  const count = writeDigits(out, (start - missing) | 0, upper, (digits - upper * 1e8) | 0, last) - missing
  if (point > 21 || point < -5) return writeExponent(out, insertPoint(out, at, count, 1), point - 1)
  if (point > 0) return insertPoint(out, at, count, point)
  out.setUint8(at + 1, POINT)
  return start + count
}

/** Writes 8, 8 and 1 digits, and counts them up to the last that is not zero. */
function writeDigits(out: DataView, at: number, upper: number, lower: number, last: number): number {
  const upperZeros = writeEight(out, at, upper)
  const lowerZeros = writeEight(out, (at + 8) | 0, lower)
  // The zeros fill up a whole number of 21 digits.
  out.setFloat64((at + 16) | 0, EIGHT_ZEROS)
  out.setUint8((at + 16) | 0, ZEROS | last)
  // Without branches, which data of mixed lengths would keep taking the wrong way.
  return (17 - ((1 + lowerZeros + (upperZeros & -(lowerZeros >> 3))) & ((last - 1) >> 31))) | 0
}

/** Returns how many zeros the eight digits end in. */
function writeEight(out: DataView, at: number, value: number): number {
  const high = (value / 10_000) | 0
  const first = QUADS[high]
  const second = QUADS[(value - Math.imul(high, 10_000)) | 0]
  out.setInt32(at, first, true)
  out.setInt32((at + 4) | 0, second, true)
  const bits = Math.clz32(second ^ ZEROS)
  return (bits + (Math.clz32(first ^ ZEROS) & -(bits >> 5))) >> 3
}

/** Moves the first `whole` of `count` digits back by one, to `at`, and puts a point after them if more follow. */
function insertPoint(out: DataView, at: number, count: number, whole: number): number {
  const point = (at + whole) | 0
  for (let to = at; to < point; to = (to + 1) | 0) out.setUint8(to, out.getUint8((to + 1) | 0))
  out.setUint8(point, POINT)
  return count > whole ? (at + count + 1) | 0 : point
}

function writeExponent(out: DataView, at: number, exponent: number): number {
  return writeWhole(out, writeAscii(out, at, exponent < 0 ? 'e-' : 'e+'), Math.abs(exponent))
}
