import type { Column, DataType } from '@etl/plugin-api'
import { getBit } from './bitmap.js'
import type { Numeral } from './numeral.js'
import { pointAsFloat, pointAsInteger } from './point.js'
import { isFloat, widthOf } from './types.js'
import { type TextColumn, words } from './value.js'

/** Below, at or above zero, as a row's cell is to one of the literals. NaN: the two cannot be compared. */
export type CellOrder = (row: number, literal: number) => number

/** Holds literals in the form of a column's cells, ready for any column of one type. */
export type Ordering = (column: Column, length: number) => CellOrder

export function orderByPoints(type: DataType, points: readonly Numeral[]): Ordering {
  if (isFloat(type)) return orderFloats(type, points)
  if (type.kind !== 'boolean') return orderIntegers(type, points)
  const bits = points.map(pointAsFloat)
  return (column) => (row, literal) => Number(getBit(column.values as Uint8Array, row)) - bits[literal]
}

function orderFloats(type: DataType, points: readonly Numeral[]): Ordering {
  const bounds = Float64Array.from(points.map(pointAsFloat), type.kind === 'float32' ? Math.fround : Number)
  return (column) => {
    const values = column.values as Float64Array | Float32Array
    return (row, literal) => {
      const value = values[row]
      const bound = bounds[literal]
      if (Number.isNaN(value) || Number.isNaN(bound)) return Number(Number.isNaN(value)) - Number(Number.isNaN(bound))
      return Number(value > bound) - Number(value < bound)
    }
  }
}

function orderIntegers(type: DataType, points: readonly Numeral[]): Ordering {
  const count = widthOf(type) >> 2
  const nearest = points.map((point) => pointAsInteger(point, type))
  const ties = Int8Array.from(nearest, ({ tie }) => tie)
  const bounds = Int32Array.from({ length: points.length * count }, (_, at) =>
    Number(BigInt.asIntN(32, nearest[Math.floor(at / count)].value >> BigInt((at % count) * 32))),
  )
  return (column) => {
    const source = words(column)
    return (row, literal) => {
      for (let word = count - 1; word >= 0; word--) {
        const value = source[row * count + word]
        const bound = bounds[literal * count + word]
        // Only the top word has a sign.
        if (value !== bound) return (word === count - 1 ? value < bound : value >>> 0 < bound >>> 0) ? -1 : 1
      }
      return ties[literal]
    }
  }
}

/** For the types with offsets, and for uuid. */
export function orderByBytes(literals: readonly Uint8Array[]): Ordering {
  return (column) => {
    const { values, offsets } = column as Partial<TextColumn> & { values: Uint8Array }
    return (row, literal) => {
      const bound = literals[literal]
      const start = offsets ? offsets[row] : row * 16
      const size = offsets ? offsets[row + 1] - start : 16
      for (let at = 0; at < size && at < bound.length; at++) {
        if (values[start + at] !== bound[at]) return values[start + at] - bound[at]
      }
      return size - bound.length
    }
  }
}
