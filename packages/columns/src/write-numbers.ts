import { type Lanes, lowestLane, TILE } from './tiles.js'
import { safeInteger } from './value.js'
import type { Values } from './values-to-write.js'
import {
  belowMillions,
  millionsOf,
  POWERS_OF_TEN,
  trimFraction,
  writeFraction,
  writePadded,
  writeScaled,
  writeSign,
  writeUpTo8,
  writeWhole,
} from './write-digits.js'

/** No two decimals of up to 15 digits are the same double. So one that reads back as a double is its shortest form. */
export const UNIQUE_DIGITS_LIMIT = 1e15

/** With more, a value could be small enough to be written with an exponent. */
const FEW_PLACES = 6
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

/** How many places the first values need, or -1 if they are many. A column tends to keep to them. */
export function placesOf(values: Float64Array): number {
  let places = 0
  for (let row = 0; row < Math.min(values.length, SAMPLED_ROWS); row++) {
    while (!fitsPlaces(Math.abs(values[row]), places)) if (++places > FEW_PLACES) return -1
  }
  return places
}

// Both sides of the division are exact, so it rounds just as reading the decimal would.
function fitsPlaces(size: number, places: number): boolean {
  const scaled = Math.floor(size * POWERS_OF_TEN[places] + 0.5)
  return scaled < UNIQUE_DIGITS_LIMIT && scaled / POWERS_OF_TEN[places] === size
}

/** Floats that need no more than `places`. */
export function writeShortFloats({ column, words: halves, places }: Values, lanes: Lanes): Lanes {
  const values = column.values as Float64Array
  const { out, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const size = Math.abs(values[row])
    if (!fitsPlaces(size, places)) left |= 1 << lane
    else ends[lane] = writeShortest(out, writeSign(out, ends[lane], halves[(row << 1) | 1]), size, places)
  }
  return left
}

function writeShortest(out: DataView, at: number, size: number, places: number): number {
  const whole = Math.floor(size)
  const end = writeWhole(out, at, whole)
  if (whole === size) return end
  const power = POWERS_OF_TEN[places]
  return trimFraction(out, writeFraction(out, end, Math.floor(size * power + 0.5) - whole * power, places))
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
    if (places < 0) left |= 1 << lane
    else ends[lane] = writeShortest(out, writeSign(out, ends[lane], bits[row]), size, places)
  }
  return left
}

function singlePlaces(size: number): number {
  for (let places = 0; places <= 12; places++) {
    const power = POWERS_OF_TEN[places]
    if (Math.fround(Math.floor(size * power + 0.5) / power) === size) return places
  }
  return -1
}
