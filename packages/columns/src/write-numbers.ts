import { type Lanes, lowestLane, TILE } from './tiles.js'
import { safeInteger } from './value.js'
import type { Values } from './values-to-write.js'
import {
  belowMillions,
  millionsOf,
  POWERS_OF_TEN,
  QUADS,
  writePadded,
  writeScaled,
  writeSign,
  writeUpTo8,
  writeWhole,
  zerosAtEnd,
} from './write-digits.js'

const POINT = 0x2e
const SAMPLED_ROWS = 32

/** Integers of up to eight digits. */
export function writeShortIntegers({ words: source, width }: Values, lanes: Lanes): Lanes {
  const { out, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const at = Math.imul(row, width)
    const low = source[at]
    const sign = low >> 31
    const size = ((low ^ sign) - sign) | 0
    if (size >>> 0 >= 1e8 || (width === 2 && source[at | 1] !== sign)) left |= 1 << lane
    else ends[lane] = writeUpTo8(out, writeSign(out, ends[lane], low), size)
  }
  return left
}

/** The integers that those leave. */
export function writeLongIntegers({ words: source, width }: Values, lanes: Lanes): Lanes {
  const { out, ends, first } = TILE
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const low = source[row * width]
    const high = width === 2 ? source[row * 2 + 1] : low >> 31
    const sizeLow = high < 0 ? (0 - low) | 0 : low
    const millions = millionsOf(high < 0 ? ~high + (low === 0 ? 1 : 0) : high, sizeLow)
    const end = writeWhole(out, writeSign(out, ends[lane], high), millions)
    ends[lane] = writePadded(out, end, belowMillions(sizeLow, millions), 6)
  }
  return 0
}

export function writeDecimals({ words: source, places: scale }: Values, lanes: Lanes): Lanes {
  const { out, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const size = Math.abs(safeInteger(source, row * 4, 4))
    if (Number.isNaN(size)) left |= 1 << lane
    else ends[lane] = writeScaled(out, writeSign(out, ends[lane], source[row * 4 + 3]), size, scale)
  }
  return left
}

/** A column tends to go on as it starts. */
export function startsWithShortFloats(values: Float64Array): boolean {
  for (let row = 0; row < Math.min(values.length, SAMPLED_ROWS); row++)
    if (!isShort(Math.abs(values[row]))) return false
  return true
}

// Both sides of the division are exact, so it rounds just as reading the decimal would.
function isShort(size: number): boolean {
  return size < 1e8 && Math.floor(size * 10_000 + 0.5) / 10_000 === size
}

/** Floats of up to eight digits before the point and four after it. */
export function writeShortFloats({ column, words: halves }: Values, lanes: Lanes): Lanes {
  const values = column.values as Float64Array
  const { out, bytes, ends, first } = TILE
  let left = 0
  for (let rest = lanes; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const size = Math.abs(values[row])
    if (!isShort(size)) {
      left |= 1 << lane
      continue
    }
    const whole = size | 0
    const fraction = QUADS[((size - whole) * 10_000 + 0.5) | 0]
    const point = writeUpTo8(out, writeSign(out, ends[lane], halves[(row << 1) | 1]), whole)
    bytes[point] = POINT
    out.setInt32((point + 1) | 0, fraction, true)
    // Four zeros take the point with them.
    ends[lane] = point + 5 - zerosAtEnd(fraction, 1)
  }
  return left
}

export function writeSingles({ column, words: bits }: Values, lanes: Lanes): Lanes {
  const values = column.values as Float32Array
  const { out, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const size = Math.abs(values[row])
    const places = size < 1e7 && (size >= 1e-4 || size === 0) ? singlePlaces(size) : -1
    if (places < 0) {
      left |= 1 << lane
      continue
    }
    const digits = Math.floor(size * POWERS_OF_TEN[places] + 0.5)
    ends[lane] = writeScaled(out, writeSign(out, ends[lane], bits[row]), digits, places)
  }
  return left
}

/** The fewest that read back as the same 32-bit float, or -1. */
function singlePlaces(size: number): number {
  for (let places = 0; places <= 12; places++) {
    const power = POWERS_OF_TEN[places]
    if (Math.fround(Math.floor(size * power + 0.5) / power) === size) return places
  }
  return -1
}
