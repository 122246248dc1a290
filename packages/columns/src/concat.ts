import type { Column, DataType } from '@etl/plugin-api'
import { getBit, newBitmap, setBit } from './bitmap.js'
import { ColumnBuilder } from './builder.js'
import { hasOffsets, widthOf } from './types.js'
import { bytesOf, type TextColumn } from './value.js'

/** One column of the first `lengths[i]` rows of each `columns[i]`. */
export function concatColumns(type: DataType, columns: readonly Column[], lengths: readonly number[]): Column {
  const joinBitsOf = (pick: (column: Column) => Uint8Array | undefined, absent: boolean): Uint8Array | undefined =>
    columns.some(pick) ? joinBits(columns.map(pick), lengths, absent) : undefined
  const bits = type.kind === 'boolean' ? joinBitsOf((column) => column.values as Uint8Array, false) : undefined
  const { values, offsets } = bits ? { values: bits, offsets: undefined } : joinValues(type, columns, lengths)
  const joined = { values, offsets, validity: joinBitsOf((column) => column.validity, true) }
  if (!columns.some((column) => column.unchanged || column.before)) return joined
  const olds = columns.map(({ before, values, offsets, validity }) => before ?? { values, offsets, validity })
  return {
    ...joined,
    unchanged: joinBitsOf((column) => column.unchanged, false),
    before: columns.some((column) => column.before) ? concatColumns(type, olds, lengths) : undefined,
  }
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0)
}

function joinValues(type: DataType, columns: readonly Column[], lengths: readonly number[]): Column {
  const builder = new ColumnBuilder(type, sum(lengths))
  const width = widthOf(type)
  if (hasOffsets(type)) builder.reserve(0, sum(columns.map((column, at) => textSize(column, lengths[at]))))
  columns.forEach((column, at) => {
    if (width) builder.bytes.set(bytesOf(column.values).subarray(0, lengths[at] * width), builder.length * width)
    else appendText(column as TextColumn, lengths[at], builder)
    builder.length += lengths[at]
  })
  return builder.finish()
}

/** The bytes that the first `length` rows take, in a column with offsets. */
export function textSize({ offsets }: Column, length: number): number {
  return offsets ? offsets[length] - offsets[0] : 0
}

function appendText({ values, offsets }: TextColumn, length: number, builder: ColumnBuilder): void {
  const { offsets: target, length: first } = builder
  const shift = target[first] - offsets[0]
  builder.bytes.set(values.subarray(offsets[0], offsets[length]), target[first])
  for (let row = 1; row <= length; row++) target[first + row] = offsets[row] + shift
}

function joinBits(bitmaps: (Uint8Array | undefined)[], lengths: readonly number[], absent: boolean): Uint8Array {
  const joined = newBitmap(sum(lengths))
  let to = 0
  bitmaps.forEach((bitmap, at) => {
    for (let row = 0; row < lengths[at]; row++, to++) if (bitmap ? getBit(bitmap, row) : absent) setBit(joined, to)
  })
  return joined
}
