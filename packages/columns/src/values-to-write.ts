import type { Column, DataType } from '@etl/plugin-api'
import type { FormatOptions } from './format-value.js'
import type { Lanes } from './tiles.js'

/**
 * A column of any type but string and json, ready to be added to tiles. It is data and not a closure, whose compiled
 * code would be thrown away with it.
 */
export interface Values {
  readonly type: DataType
  readonly column: Column
  readonly options: FormatOptions | undefined
  /** Its values as 32-bit words, and how many of them an integer has. */
  readonly words: Int32Array
  readonly width: number
  /** Digits after the point: a decimal's scale, or a timestamp's precision. */
  readonly places: number
  readonly utc: boolean
  /** The byte between a date and a time. */
  readonly separator: number
  /** From the fastest to the most general. */
  readonly writers: readonly ValueWriter[]
}

/** Adds values to lanes of the tile, and returns the lanes that it leaves to the next writer. */
export type ValueWriter = (values: Values, lanes: Lanes) => Lanes
