// SQLite's file format (sqlite.org/fileformat.html), for the tables through which rows are loaded and read.

export const PAGE_SIZE = 65_536
/** The longest record that needs no overflow page. */
export const MOST_LOCAL = PAGE_SIZE - 35

// The kinds of page, and the sizes of their headers.
export const LEAF = 13
export const INTERIOR = 5
export const LEAF_HEADER = 8
export const INTERIOR_HEADER = 12

// A record is a header with a serial type for each value, then the values' bytes. Types 1 to 6 are integers.
export const NULL = 0
export const INT32 = 4
export const INT64 = 6
export const FLOAT = 7
export const ZERO = 8
export const ONE = 9
export const BLOB = 12
export const TEXT = 13

const FIXED_SIZES = Uint8Array.of(0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)

export function valueSize(serial: number): number {
  return serial < BLOB ? FIXED_SIZES[serial] : (serial - BLOB) >> 1
}
