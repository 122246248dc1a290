import type { Column, DataType } from '@etl/plugin-api'
import { getBit } from './bitmap.js'
import type { ColumnBuilder } from './builder.js'
import { DATE_INFINITY } from './calendar.js'
import { isFloat, isInteger, scaleOf, widthOf } from './types.js'
import { safeInteger, storeInteger, words } from './value.js'
import { POWERS_OF_TEN } from './write-digits.js'

/** No two decimals of up to 15 digits are the same double. So one that reads back as a double is its shortest form. */
const UNIQUE_DIGITS_LIMIT = 1e15

/** Converts one row into the same row of the target, or returns false to leave it to the general way. */
type CastKernel = (row: number) => boolean

const EXACT_POWERS = 22

/** The quick way from one type to that of `target`, which has room for every row. */
export function castKernel(from: DataType, column: Column, target: ColumnBuilder): CastKernel | undefined {
  const to = target.type
  if (scaleOf(from) > EXACT_POWERS || scaleOf(to) > EXACT_POWERS) return undefined
  if (isFloat(from) && isFloat(to)) return betweenFloats(column, target)
  if (isFloat(from) && isExact(to)) return fromFloat(from, column, target)
  if (isExact(from) && to.kind === 'float64') return toFloat(from, column, target)
  if (isExact(from) && isExact(to)) {
    const shift = scaleOf(to) - scaleOf(from)
    return rescale(from, column, target, POWERS_OF_TEN[Math.max(shift, 0)], POWERS_OF_TEN[Math.max(-shift, 0)])
  }
  if (from.kind === 'date' && to.kind === 'timestamp' && to.unit === 'us')
    return rescale(from, column, target, 86_400e6, 1)
  if (from.kind === 'timestamp' && from.unit === 'us' && to.kind === 'date')
    return rescale(from, column, target, 1, 86_400e6)
  if (from.kind === 'timestamp' && to.kind === 'timestamp') return betweenUnits(column, target, to.unit)
  if (from.kind === 'boolean' && isInteger(to)) return fromBoolean(column, target)
  if (isInteger(from) && to.kind === 'boolean') return toBoolean(from, column, target)
  return undefined
}

function isExact(type: DataType): boolean {
  return isInteger(type) || type.kind === 'decimal'
}

/** The size that a whole number must stay below, to be stored in this type by `storeInteger`. */
function limitOf(type: DataType): number {
  if (type.kind === 'decimal') return Math.min(POWERS_OF_TEN[type.precision], Number.MAX_SAFE_INTEGER)
  return widthOf(type) === 4 ? DATE_INFINITY : Number.MAX_SAFE_INTEGER
}

function rescale(from: DataType, column: Column, target: ColumnBuilder, times: number, over: number): CastKernel {
  const source = words(column)
  const read = widthOf(from) >> 2
  const write = widthOf(target.type) >> 2
  const limit = limitOf(target.type)
  const output = target.words
  return (row) => {
    const value = safeInteger(source, row * read, read)
    const scaled = over === 1 ? value * times : value / over
    if (!(Math.abs(scaled) < limit) || (over !== 1 && Math.floor(scaled) * over !== value)) return false
    storeInteger(output, row * write, write, scaled)
    return true
  }
}

function toFloat(from: DataType, column: Column, target: ColumnBuilder): CastKernel {
  const source = words(column)
  const read = widthOf(from) >> 2
  const power = POWERS_OF_TEN[scaleOf(from)]
  const limit = power === 1 ? Number.POSITIVE_INFINITY : UNIQUE_DIGITS_LIMIT
  const output = target.values as Float64Array
  return (row) => {
    const value = safeInteger(source, row * read, read)
    output[row] = value / power
    return Math.abs(value) < limit
  }
}

function fromFloat(from: DataType, column: Column, target: ColumnBuilder): CastKernel {
  const values = column.values as Float64Array | Float32Array
  const write = widthOf(target.type) >> 2
  const power = POWERS_OF_TEN[scaleOf(target.type)]
  const single = from.kind === 'float32'
  // A float32 tells apart only the decimals of up to 6 digits.
  const limit = Math.min(limitOf(target.type), single ? 1e6 : UNIQUE_DIGITS_LIMIT)
  const output = target.words
  return (row) => {
    const scaled = Math.floor(values[row] * power + 0.5)
    if (!(Math.abs(scaled) < limit) || (single ? Math.fround(scaled / power) : scaled / power) !== values[row])
      return false
    storeInteger(output, row * write, write, scaled)
    return true
  }
}

function betweenFloats(column: Column, target: ColumnBuilder): CastKernel {
  const values = column.values as Float64Array | Float32Array
  const output = target.values as Float64Array | Float32Array
  return (row) => {
    output[row] = values[row]
    return output[row] === values[row]
  }
}

function betweenUnits(column: Column, target: ColumnBuilder, unit: 'us' | 'ns'): CastKernel {
  const values = column.values as BigInt64Array
  const output = target.values as BigInt64Array
  const limit = unit === 'ns' ? 9_223_372_036_854_775n : 9_223_372_036_854_775_000n
  return (row) => {
    const value = values[row]
    output[row] = unit === 'ns' ? value * 1000n : value / 1000n
    return value < limit && value > -limit && (unit === 'ns' || value % 1000n === 0n)
  }
}

function fromBoolean(column: Column, target: ColumnBuilder): CastKernel {
  const write = widthOf(target.type) >> 2
  return (row) => {
    target.words[row * write] = getBit(column.values as Uint8Array, row) ? 1 : 0
    return true
  }
}

function toBoolean(from: DataType, column: Column, target: ColumnBuilder): CastKernel {
  const source = words(column)
  const read = widthOf(from) >> 2
  return (row) => {
    const value = safeInteger(source, row * read, read)
    if (value === 1) target.bytes[row >> 3] |= 1 << (row & 7)
    return value === 0 || value === 1
  }
}
