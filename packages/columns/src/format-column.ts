import type { Column, DataType } from '@etl/plugin-api'
import { type FormatOptions, formatValue } from './format-value.js'
import { type Lanes, lanesIn, lowestLane, TILE, writeTiles } from './tiles.js'
import { getValue, type TextColumn, type Value, words } from './value.js'
import { writeAscii } from './write-digits.js'
import { writeLongFloats } from './write-long-floats.js'
import { writeDates, writeTimes, writeTimestamps } from './write-moments.js'
import {
  placesOf,
  writeDecimals,
  writeLongIntegers,
  writeShortFloats,
  writeShortIntegers,
  writeSingles,
} from './write-numbers.js'
import { phraseOf, writeBinaries, writePhrase, writeUuids } from './write-texts.js'

/** No fixed-width value has a longer text. */
export const WIDEST_CELL = 48

const TRUE = phraseOf('true')
const FALSE = phraseOf('false')

/** Adds a column's cells to lanes of the tile in which it is not null. */
export type CellWriter = (lanes: Lanes) => void

/** A string column of what `formatValue` gives for each row. A string or json column is returned as it is. */
export function formatColumn(type: DataType, column: Column, length: number, options?: FormatOptions): TextColumn {
  if (type.kind === 'string' || type.kind === 'json') return column as TextColumn
  const { validity, unchanged, before } = column
  const write = cellWriter(type, column, options)
  const offsets = new Int32Array(length + 1)
  const room = { fixed: WIDEST_CELL, growth: 2, texts: column.offsets ? [column.offsets] : [] }
  const values = writeTiles(length, room, (_tile, lanes) => write(lanesIn(validity, lanes)), offsets)
  if (!unchanged && !before) return { values, offsets, validity }
  return { values, offsets, validity, unchanged, before: before && formatColumn(type, before, length, options) }
}

/** Writes what `formatValue` gives, for any type but string and json. */
export function cellWriter(type: DataType, column: Column, options?: FormatOptions): CellWriter {
  const writeUsual = usualWriter(type, column, options)
  return (lanes) => {
    for (let rest = writeUsual(lanes) | 0; rest !== 0; rest &= rest - 1) {
      const lane = lowestLane(rest)
      const text = formatValue(getValue(type, column, TILE.first + lane) as Value, type, options)
      TILE.ends[lane] = writeAscii(TILE.out, TILE.ends[lane], text)
    }
  }
}

/** What it returns are the lanes that it left out. */
function usualWriter(type: DataType, column: Column, options: FormatOptions | undefined): (lanes: Lanes) => Lanes {
  if (type.kind === 'boolean') return (lanes) => writeBooleans(column.values as Uint8Array, lanes)
  if (type.kind === 'uuid') return (lanes) => writeUuids(column.values as Uint8Array, lanes)
  if (column.offsets) return (lanes) => writeBinaries(column as TextColumn, lanes)
  const source = words(column)
  switch (type.kind) {
    case 'float32':
      return (lanes) => writeSingles(column.values as Float32Array, source, lanes)
    case 'float64':
      return floatWriter(column.values as Float64Array, source)
    case 'decimal':
      return (lanes) => writeDecimals(source, type.scale, lanes)
    case 'date':
      return (lanes) => writeDates(source, lanes)
    case 'time':
      return (lanes) => writeTimes(source, lanes)
    case 'timestamp': {
      const nanos = type.unit === 'ns'
      const separator = (options?.iso ? 'T' : ' ').charCodeAt(0)
      return (lanes) => writeTimestamps(source, nanos, type.utc, separator, lanes)
    }
    default: {
      const count = type.kind === 'int32' ? 1 : 2
      return (lanes) => {
        const long = writeShortIntegers(source, count, lanes)
        return long && writeLongIntegers(source, count, long)
      }
    }
  }
}

function writeBooleans(bits: Uint8Array, lanes: Lanes): Lanes {
  const set = lanesIn(bits, lanes)
  writePhrase(TRUE, set)
  writePhrase(FALSE, lanes & ~set)
  return 0
}

function floatWriter(values: Float64Array, halves: Int32Array): (lanes: Lanes) => Lanes {
  const places = placesOf(values)
  return (lanes) => {
    const long = places < 0 ? lanes : writeShortFloats(values, halves, places, lanes)
    const left = long && writeLongFloats(halves, long)
    // Zeros and large whole numbers are common among those.
    return left && writeShortFloats(values, halves, 0, left)
  }
}
