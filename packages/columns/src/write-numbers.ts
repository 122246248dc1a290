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
  writeWhole,
} from './write-digits.js'

/** Writes one row's text at `at` and returns where it ends, or -1 to leave a rare value to `formatValue`. */
export type CellWriter = (out: DataView, at: number, row: number) => number

/** No two decimals of up to 15 digits are the same double. So one that reads back as a double is its shortest form. */
export const UNIQUE_DIGITS_LIMIT = 1e15

export function int32Writer(column: Column): CellWriter {
  const values = column.values as Int32Array
  return (out, at, row) => writeWhole(out, writeSign(out, at, values[row] < 0), Math.abs(values[row]))
}

export function int64Writer(column: Column): CellWriter {
  const halves = words(column)
  return (out, at, row) => {
    const low = halves[row * 2]
    const high = halves[row * 2 + 1]
    if (high === 0) return writeWhole(out, at, low >>> 0)
    const sizeLow = high < 0 ? -low | 0 : low
    const millions = millionsOf(high < 0 ? ~high + (low === 0 ? 1 : 0) : high, sizeLow)
    const start = writeSign(out, at, high < 0)
    if (millions === 0) return writeWhole(out, start, sizeLow)
    return writePadded(out, writeWhole(out, start, millions), belowMillions(sizeLow, millions), 6)
  }
}

export function decimalWriter(column: Column, scale: number): CellWriter {
  const source = words(column)
  return (out, at, row) => {
    const value = safeInteger(source, row * 4, 4)
    return Number.isNaN(value) ? -1 : writeScaled(out, writeSign(out, at, value < 0), Math.abs(value), scale)
  }
}

export function float64Writer(column: Column): CellWriter {
  const values = column.values as Float64Array
  // The most places seen so far. A column tends to keep to them, so the first try nearly always works.
  let places = 0
  return (out, at, row) => {
    const value = values[row]
    const size = Math.abs(value)
    if (size < 1e-6 && !Object.is(value, 0)) return -1
    if (!fitsPlaces(size, places)) {
      const needed = placesOf(values, row)
      if (needed < 0) return -1
      places = needed
    }
    return writeShortest(out, writeSign(out, at, value < 0), size, places)
  }
}

// Both sides of the division are exact, so it rounds just as reading the decimal would.
function fitsPlaces(size: number, places: number): boolean {
  const scaled = Math.floor(size * POWERS_OF_TEN[places] + 0.5)
  return scaled < UNIQUE_DIGITS_LIMIT && scaled / POWERS_OF_TEN[places] === size
}

// It takes the array, because a double that is passed to a function that is not inlined is allocated.
function placesOf(values: Float64Array, row: number): number {
  const size = Math.abs(values[row])
  let most = 20
  while (most > 0 && size * POWERS_OF_TEN[most] >= UNIQUE_DIGITS_LIMIT) most--
  if (!fitsPlaces(size, most)) return -1
  let places = 0
  while (!fitsPlaces(size, places)) places++
  return places
}

function writeShortest(out: DataView, at: number, size: number, places: number): number {
  const whole = Math.floor(size)
  const end = writeWhole(out, at, whole)
  if (whole === size) return end
  const power = POWERS_OF_TEN[places]
  return trimFraction(out, writeFraction(out, end, Math.floor(size * power + 0.5) - whole * power, places))
}

export function float32Writer(column: Column): CellWriter {
  const values = column.values as Float32Array
  return (out, at, row) => {
    const value = values[row]
    const size = Math.abs(value)
    if (!(size < 1e7) || (size < 1e-4 && !Object.is(value, 0))) return -1
    for (let places = 0; places <= 12; places++) {
      const power = POWERS_OF_TEN[places]
      if (Math.fround(Math.floor(size * power + 0.5) / power) !== size) continue
      return writeShortest(out, writeSign(out, at, value < 0), size, places)
    }
    return -1
  }
}
