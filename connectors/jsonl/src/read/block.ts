import { type Cells, NULL_BOUND } from '@etl/columns'

export const MAX_COLUMNS = 10_000
const MAX_ROWS = 2000
const MAX_CELLS = 500_000

/** Where the values of some consecutive records lie, column by column. */
export interface Block {
  /** How many columns and rows it has room for. The second is a multiple of 4. */
  readonly width: number
  readonly height: number
  /** Two for each cell. A string's leave out its quotes. */
  readonly bounds: Int32Array
  readonly tags: Uint8Array
  /** Two for each record. */
  readonly records: Int32Array
  readonly lines: Float64Array
  length: number
}

export function createBlock(columns: number, bytes: number): Block {
  // Room for a few more keys, since running out means starting a new block.
  const width = Math.min(MAX_COLUMNS, columns + 4 + (columns >> 1))
  const height = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / width), 4 + (bytes >> 5)) & ~3
  return {
    width,
    height,
    bounds: new Int32Array(width * height * 2).fill(NULL_BOUND),
    tags: new Uint8Array(width * height),
    records: new Int32Array(height * 2),
    lines: new Float64Array(height),
    length: 0,
  }
}

export function clearBlock(block: Block, columns: number): void {
  block.bounds.fill(NULL_BOUND, 0, columns * block.height * 2)
  block.tags.fill(0)
  block.length = 0
}

/** Forgets the record that was being read. */
export function dropRecord({ bounds, tags, height, length }: Block): void {
  for (let cell = length; cell < tags.length; cell += height) {
    tags[cell] = 0
    bounds[cell * 2] = bounds[cell * 2 + 1] = NULL_BOUND
  }
}

/** All the tags in a column, merged. */
export function tagsOf({ tags, height }: Block, column: number): number {
  const words = new Int32Array(tags.buffer, column * height, height >> 2)
  let merged = 0
  for (let at = 0; at < words.length; at++) merged |= words[at]
  return (merged | (merged >> 8) | (merged >> 16) | (merged >> 24)) & 0xff
}

export function cellsIn({ bounds, height, length }: Block, column: number, bytes: Uint8Array): Cells {
  return { bytes, bounds, first: column * height * 2, stride: 2, length }
}
