import type { Column, DataType } from '@etl/plugin-api'
import { type FormatOptions, formatValue } from './format-value.js'
import { type Lanes, lanesIn, lowestLane, TILE, writeTiles } from './tiles.js'
import { scaleOf } from './types.js'
import { getValue, type TextColumn, type Value, words } from './value.js'
import type { Values, ValueWriter } from './values-to-write.js'
import { writeAscii } from './write-digits.js'
import { writeLongFloats } from './write-long-floats.js'
import { writeDates, writeTimes, writeTimestamps } from './write-moments.js'
import {
  startsWithShortFloats,
  writeDecimals,
  writeLongIntegers,
  writeShortFloats,
  writeShortIntegers,
  writeSingles,
} from './write-numbers.js'
import { writeBinaries, writeBooleans, writeUuids } from './write-texts.js'

/** No fixed-width value has a longer text. */
export const WIDEST_CELL = 48

const NO_WORDS = new Int32Array(0)

const WRITERS: Readonly<Record<string, readonly ValueWriter[]>> = {
  boolean: [writeBooleans],
  int32: [writeShortIntegers, writeLongIntegers],
  int64: [writeShortIntegers, writeLongIntegers],
  float32: [writeSingles, writeRare],
  float64: [writeShortFloats, writeLongFloats, writeRare],
  decimal: [writeDecimals, writeRare],
  date: [writeDates, writeRare],
  time: [writeTimes, writeRare],
  timestamp: [writeTimestamps, writeRare],
  uuid: [writeUuids],
  binary: [writeBinaries],
}
/** For floats that seem to have many digits. The second writer takes the zeros. */
const LONG_FLOATS_FIRST = [writeLongFloats, writeShortFloats, writeRare]

/** A string column of what `formatValue` gives for each row. A string or json column is returned as it is. */
export function formatColumn(type: DataType, column: Column, length: number, options?: FormatOptions): TextColumn {
  if (type.kind === 'string' || type.kind === 'json') return column as TextColumn
  const { validity, unchanged, before } = column
  const offsets = new Int32Array(length + 1)
  const room = { fixed: WIDEST_CELL, growth: 2, texts: column.offsets ? [column.offsets] : [] }
  const values = writeTiles(length, room, writeFilled, valuesToWrite(type, column, options), offsets)
  if (!unchanged && !before) return { values, offsets, validity }
  return { values, offsets, validity, unchanged, before: before && formatColumn(type, before, length, options) }
}

function writeFilled(values: Values, lanes: Lanes): void {
  writeValues(values, lanesIn(values.column.validity, lanes))
}

export function valuesToWrite(type: DataType, column: Column, options?: FormatOptions): Values {
  const areLong = type.kind === 'float64' && !startsWithShortFloats(column.values as Float64Array)
  const isBytes = column.values instanceof Uint8Array
  return {
    type,
    column,
    options,
    words: isBytes ? NO_WORDS : words(column),
    width: type.kind === 'int32' ? 1 : 2,
    places: type.kind === 'timestamp' ? (type.unit === 'ns' ? 9 : 6) : scaleOf(type),
    utc: type.kind === 'timestamp' && type.utc,
    separator: (options?.iso ? 'T' : ' ').charCodeAt(0),
    writers: areLong ? LONG_FLOATS_FIRST : WRITERS[type.kind],
  }
}

/** Adds what `formatValue` gives to lanes of the tile in which the column is not null. */
export function writeValues(values: Values, lanes: Lanes): void {
  for (let at = 0, left = lanes; left !== 0; at++) left = values.writers[at](values, left)
}

function writeRare({ type, column, options }: Values, lanes: Lanes): Lanes {
  const { out, ends, first } = TILE
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    ends[lane] = writeAscii(out, ends[lane], formatValue(getValue(type, column, first + lane) as Value, type, options))
  }
  return 0
}
