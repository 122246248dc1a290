import { fillStep, SHIFTS, STEPS } from './float-tables.js'
import { type Lanes, lowestLane, TILE } from './tiles.js'
import type { Values } from './values-to-write.js'
import { QUADS, writeAscii, writeSign, writeWhole, zerosAtEnd } from './write-digits.js'

// A float is a 53-bit integer times a step, which is a power of two. Shift the decimal point until the step is between
// 0.1 and 1, and at most one whole number reads back as the float. If one does, it is the shortest spelling. If none
// does, one more digit is always enough. This is the idea of Giulietti's Schubfach, done here in doubles.

const ZERO = 0x30
const EIGHT_ZEROS = Buffer.from('00000000').readDoubleBE()
const POINT = 0x2e
/** The sums below are off by less than this. What comes closer to a boundary is left undecided. */
const DOUBT = 2 ** -18

/** For each lane: its first 7 or 8 digits, the next 8, one more, and how many places they are shifted by. */
const DIGITS = new Int32Array(32 * 4)

/** Any float that it is sure to write just as `String` would. */
export function writeLongFloats({ words: halves }: Values, lanes: Lanes): Lanes {
  const left = findDigits(halves, lanes)
  layOut(halves, lanes & ~left)
  return left
}

function findDigits(halves: Int32Array, lanes: Lanes): Lanes {
  const { first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const low = halves[row << 1]
    const high = halves[(row << 1) | 1]
    const exponent = (high >> 20) & 0x7ff
    if (STEPS[exponent << 1] === 0) fillStep(exponent)
    const top = ((((high & 0xf_ffff) | 0x10_0000) << 5) | (low >>> 27)) * 2 ** 27
    const bottom = low & 0x7ff_ffff
    const coarse = STEPS[exponent << 1]
    const fine = STEPS[(exponent << 1) | 1]
    const step = coarse + fine
    // The upper end of what reads back as the float is `top * coarse`, which is exact and whole, plus this.
    const small = bottom * coarse + (top + bottom) * fine + step * 0.5
    const carried = Math.floor(small)
    const excess = small - carried
    const tenths = (excess - step * 0.5) * 10 + 0.5
    // No last digit is needed if the whole number is within a step of that end.
    const last = tenths & Math.floor(step - excess)
    const digits = top * coarse + carried
    const upper = (digits / 1e8) | 0
    DIGITS[lane << 2] = upper
    DIGITS[(lane << 2) | 1] = digits - upper * 1e8
    DIGITS[(lane << 2) | 2] = last
    DIGITS[(lane << 2) | 3] = SHIFTS[exponent]
    // Zero, subnormals, NaN and the infinities have no step, so no excess either.
    if (Math.abs(excess - 0.5) > 0.5 - DOUBT || Math.abs(excess - step) < DOUBT) left |= 1 << lane
    if (Math.abs(tenths - Math.floor(tenths) - 0.5) > 0.5 - DOUBT && last !== 0) left |= 1 << lane
    // Below a power of two, floats lie twice as close.
    if ((low | (high << 12)) === 0 && excess > step * 0.7) left |= 1 << lane
  }
  return left
}

function layOut(halves: Int32Array, lanes: Lanes): void {
  const { out, bytes, ends, first } = TILE
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const upper = DIGITS[lane << 2]
    const lower = DIGITS[(lane << 2) | 1]
    const last = DIGITS[(lane << 2) | 2]
    const missing = (upper - 10_000_000) >>> 31
    /** How many digits stand before the point. */
    const whole = (16 - missing - DIGITS[(lane << 2) | 3]) | 0
    const at = writeSign(out, ends[lane], halves[((first + lane) << 1) | 1])
    const isFraction = whole <= 0 && whole > -6
    if (isFraction) out.setFloat64(at, EIGHT_ZEROS)
    // All digits go where those after the point belong.
    const start = (at + (isFraction ? 2 - whole : 1) - missing) | 0
    const high = (upper / 10_000) | 0
    const low = (lower / 10_000) | 0
    const a = QUADS[high]
    const b = QUADS[(upper - Math.imul(high, 10_000)) | 0]
    const c = QUADS[low]
    const d = QUADS[(lower - Math.imul(low, 10_000)) | 0]
    out.setInt32(start, a, true)
    out.setInt32((start + 4) | 0, b, true)
    out.setInt32((start + 8) | 0, c, true)
    out.setInt32((start + 12) | 0, d, true)
    bytes[(start + 16) | 0] = ZERO | last
    const zeros = zerosAtEnd(d, zerosAtEnd(c, zerosAtEnd(b, zerosAtEnd(a, 0))))
    let end = (start + 17 - ((zeros + 1) & ((last - 1) >> 31))) | 0
    if (isFraction) bytes[(at + 1) | 0] = POINT
    else if (whole > 0 && whole < 4) {
      out.setInt32(at, withPoint(a >> (missing << 3), whole), true)
      if (end <= ((at + whole + 1) | 0)) end = (at + whole) | 0
    } else end = placePoint(at, (start + 17) | 0, end, whole) | 0
    ends[lane] = end
  }
}

/** The first three of four digits, with a point after `whole` of them. */
function withPoint(quad: number, whole: number): number {
  const after = -1 << (whole << 3)
  return (quad & ~after) | (POINT << (whole << 3)) | ((quad & after) << 8)
}

/** For digits that start after `at`, and are zeros from `end` to `written`. Returns where the number ends. */
function placePoint(at: number, written: number, end: number, whole: number): number {
  const { out, bytes } = TILE
  const isPlain = whole > 0 && whole <= 21
  const point = at + (isPlain ? whole : 1)
  out.setFloat64(written, EIGHT_ZEROS)
  for (let to = at; to < point; to++) bytes[to] = bytes[to + 1]
  bytes[point] = POINT
  const stop = end > point + 1 ? end : point
  return isPlain ? stop : writeExponent(out, stop, whole - 1)
}

function writeExponent(out: DataView, at: number, exponent: number): number {
  return writeWhole(out, writeAscii(out, at, exponent < 0 ? 'e-' : 'e+'), Math.abs(exponent))
}
