// A column that goes from one Parquet file to another untouched need not be encoded again. The reader still decodes and
// checks every value, and notes here where each column came from. Columns are immutable, so identity proves the rest.
import type { Batch, Column, DataType } from '@etl/plugin-api'

/** A page as it stands in a file. */
export interface StoredPage {
  readonly type: number
  readonly count: number
  readonly encoding: number
  /** How a version 1 page holds its definition levels. */
  readonly levels?: number
  /** Once decompressed. */
  readonly size: number
  readonly bytes: Uint8Array
  readonly crc?: number
}

/** No value of a chunk is below `min` or above `max`. Both are PLAIN values, without a length. */
export interface Bounds {
  readonly min: Uint8Array
  readonly max: Uint8Array
  readonly minIsExact: boolean
  readonly maxIsExact: boolean
}

/** All the rows of an optional flat column in one row group. */
export interface SourceChunk {
  readonly type: DataType
  readonly physical: number
  readonly width: number
  readonly codec: number
  readonly rows: number
  /** Complete once the last of its rows is decoded. */
  readonly pages: readonly StoredPage[]
  readonly bounds?: Bounds
}

interface Provenance {
  readonly chunk: SourceChunk
  readonly start: number
  readonly length: number
}

const provenances = new WeakMap<Column, Provenance>()

/** The column is `length` of the chunk's rows, from `start` on. */
export function noteSource(column: Column, chunk: SourceChunk, start: number, length: number): void {
  provenances.set(column, { chunk, start, length })
}

/** The chunk that holds exactly these rows of the column, if there is one. */
export function findSource(batches: readonly Batch[], index: number): SourceChunk | undefined {
  const chunk = provenances.get(batches[0].columns[index])?.chunk
  let rows = 0
  for (const { columns, length } of batches) {
    const found = provenances.get(columns[index])
    if (!found || found.chunk !== chunk || found.start !== rows || found.length !== length) return undefined
    rows += length
  }
  return rows === chunk?.rows ? chunk : undefined
}
