import {
  ColumnBuilder,
  cellsOf,
  cellText,
  cellWriter,
  formatColumn,
  formatValue,
  hasOffsets,
  isFloat,
  isNumeric,
  type Lanes,
  lowestLane,
  parseValue,
  roomyView,
  type TextColumn,
  type Tile,
  typeOfText,
  writeByte,
} from '@etl/columns'
import type { Column, DataType, Field, Spelling } from '@etl/plugin-api'
import { Byte } from '../syntax.js'
import { type Texts, writeBooleans, writeJson, writeNumbers, writeStrings, writeTimestamps } from './encode-texts.js'

/** A column, ready to be written. */
interface Source {
  readonly column: Column
  /** Adds its values to lanes in which it is not null. */
  readonly write: (tile: Tile, lanes: Lanes) => void
}

export function sourceOf({ type, holds, spelling }: Field, given: Column, length: number): Source {
  if (!hasOffsets(type)) return typedSource(type, given)
  const held = type.kind === 'string' ? holds : undefined
  const column = held && spelling ? respell(given, length, held, spelling) : formatColumn(type, given, length)
  const { values: bytes, offsets } = column
  const texts: Texts = { bytes, view: roomyView(bytes, offsets[length]), offsets }
  const writeHeld = type.kind === 'json' ? writeJson : held && heldWriter(held)
  return {
    column,
    write(tile, lanes) {
      const left = writeHeld ? writeHeld(texts, tile, lanes) : lanes
      if (left !== 0) writeStrings(texts, tile, left)
    },
  }
}

function heldWriter(type: DataType): ((texts: Texts, tile: Tile, lanes: Lanes) => Lanes) | undefined {
  if (isNumeric(type)) return writeNumbers
  if (type.kind === 'boolean') return writeBooleans
  return type.kind === 'timestamp' ? writeTimestamps : undefined
}

function typedSource(type: DataType, column: Column): Source {
  const writeValues = cellWriter(type, column, { iso: true })
  const floats = isFloat(type) ? (column.values as Float32Array | Float64Array) : undefined
  const isBare = type.kind === 'boolean' || isNumeric(type)
  return {
    column,
    write(tile, lanes) {
      const quoted = floats ? nonFiniteLanes(floats, tile, lanes) : isBare ? 0 : lanes
      writeByte(Byte.quote, quoted)
      writeValues(lanes)
      writeByte(Byte.quote, quoted)
    },
  }
}

/** NaN and the infinities are not JSON numbers. */
function nonFiniteLanes(values: Float32Array | Float64Array, { first }: Tile, lanes: Lanes): Lanes {
  let found = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    if (!Number.isFinite(values[first + lane])) found |= 1 << lane
  }
  return found
}

/** Text such as `1.234,5` or `31.12.2024`, in JSON's own spelling. What does not parse stays as it is. */
function respell(column: Column, length: number, holds: DataType, spelling: Spelling): TextColumn {
  const cells = cellsOf(column, length)
  const builder = new ColumnBuilder({ kind: 'string' }, length)
  for (let row = 0; row < length; row++) {
    const text = cellText(cells, row)
    const needed = text !== null && isNumeric(holds) ? typeOfText(text, undefined, spelling) : holds
    const type = isNumeric(needed) === isNumeric(holds) ? needed : holds
    const value = text === null || needed.kind === 'string' ? undefined : parseValue(text, type, spelling)
    builder.append(value === undefined ? text : formatValue(value, type, { iso: true }))
  }
  return builder.finish() as TextColumn
}
