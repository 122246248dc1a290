import type { Cells } from './cells.js'

/** What a kernel fills: the values as 32-bit words, and validity bits that start out set. */
export interface Output {
  readonly words: Int32Array
  readonly validity: Uint8Array
}

/**
 * Converts cells from `row` on, and returns the first row that is not in its type's plainest form, or the length.
 * A kernel never judges a cell: what it stops at goes the general way.
 */
export type Kernel = (cells: Cells, row: number, output: Output) => number

export function setNull(output: Output, row: number): void {
  output.validity[row >> 3] &= ~(1 << (row & 7))
}

/** Stores a 64-bit integer given as its exact low word and a float near it: together they settle the high word. */
export function setInt64(words: Int32Array, at: number, low: number, near: number): void {
  words[at] = low
  words[at + 1] = Math.floor((near - (low >>> 0)) * 2 ** -32 + 0.5)
}
