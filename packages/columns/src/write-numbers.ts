import type { Column } from '@etl/plugin-api'
import { safeInteger, words } from './value.js'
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
import { prepareLongFloats, writeLongFloat } from './write-long-floats.js'

/** Writes one row's text at `at` and returns where it ends. Those below leave unusual values to a slower one, `rare`. */
export type CellWriter = (out: DataView, at: number, row: number) => number

/** No two decimals of up to 15 digits are the same double. So one that reads back as a double is its shortest form. */
export const UNIQUE_DIGITS_LIMIT = 1e15

/** With more, a value could be small enough to be written with an exponent. */
const FEW_PLACES = 6
const SAMPLED_ROWS = 32

export function int32Writer(column: Column): CellWriter {
  const values = column.values as Int32Array
  return (out, at, row) => writeWhole(out, writeSign(out, at, values[row]), Math.abs(values[row]))
}

export function int64Writer(column: Column): CellWriter {
  const halves = words(column)
  return (out, at, row) => {
    const low = halves[row << 1]
    const high = halves[(row << 1) | 1]
    if (high === 0 && low >>> 0 < 1e8) return writeUpTo8(out, at, low)
    const sizeLow = high < 0 ? -low | 0 : low
    const millions = millionsOf(high < 0 ? ~high + (low === 0 ? 1 : 0) : high, sizeLow)
    const start = writeSign(out, at, high)
    if (millions === 0) return writeUpTo8(out, start, sizeLow)
    return writePadded(out, writeWhole(out, start, millions), belowMillions(sizeLow, millions), 6)
  }
}

export function decimalWriter(column: Column, scale: number, rare: CellWriter): CellWriter {
  const source = words(column)
  return (out, at, row) => {
    const value = safeInteger(source, row * 4, 4)
    if (Number.isNaN(value)) return rare(out, at, row)
    return writeScaled(out, writeSign(out, at, source[row * 4 + 3]), Math.abs(value), scale)
  }
}

export function float64Writer(column: Column, rare: CellWriter): CellWriter {
  const values = column.values as Float64Array
  const places = placesOf(values)
  const halves = words(column)
  prepareLongFloats()
  const writeAny: CellWriter = (out, at, row) => {
    const high = halves[(row << 1) | 1]
    const end = writeLongFloat(out, writeSign(out, at, high), high, halves[row << 1])
    return end < 0 ? rare(out, at, row) : end
  }
  if (places < 0) return writeAny
  return (out, at, row) => {
    const size = Math.abs(values[row])
    if (!fitsPlaces(size, places)) return writeAny(out, at, row)
    return writeShortest(out, writeSign(out, at, halves[(row << 1) | 1]), size, places)
  }
}

// Both sides of the division are exact, so it rounds just as reading the decimal would.
function fitsPlaces(size: number, places: number): boolean {
  const scaled = Math.floor(size * POWERS_OF_TEN[places] + 0.5)
  return scaled < UNIQUE_DIGITS_LIMIT && scaled / POWERS_OF_TEN[places] === size
}

/** How many places the first values need, or -1 if they are many. A column tends to keep to them. */
function placesOf(values: Float64Array): number {
  let places = 0
  for (let row = 0; row < Math.min(values.length, SAMPLED_ROWS); row++) {
    while (!fitsPlaces(Math.abs(values[row]), places)) if (++places > FEW_PLACES) return -1
  }
  return places
}

function writeShortest(out: DataView, at: number, size: number, places: number): number {
  const whole = Math.floor(size)
  const end = writeWhole(out, at, whole)
  if (whole === size) return end
  const power = POWERS_OF_TEN[places]
  return trimFraction(out, writeFraction(out, end, Math.floor(size * power + 0.5) - whole * power, places))
}

export function float32Writer(column: Column, rare: CellWriter): CellWriter {
  const values = column.values as Float32Array
  return (out, at, row) => {
    const value = values[row]
    const size = Math.abs(value)
    if (!(size < 1e7) || (size < 1e-4 && !Object.is(value, 0))) return rare(out, at, row)
    for (let places = 0; places <= 12; places++) {
      const power = POWERS_OF_TEN[places]
      if (Math.fround(Math.floor(size * power + 0.5) / power) !== size) continue
      return writeShortest(out, writeSign(out, at, value < 0 ? -1 : 0), size, places)
    }
    return rare(out, at, row)
  }
}
