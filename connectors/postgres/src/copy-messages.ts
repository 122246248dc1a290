import type { Origin } from '@etl/plugin-api'

export const COPY_DATA = 0x64
/** A message's type and length. */
export const FRAME = 5
/** What a binary COPY starts with, where a row has its count of fields: "PG". */
const SIGNATURE = 0x5047
const FILE_HEADER = 19
const TRAILER = -1

/** What a split of the messages of a binary COPY TO comes with. */
export interface CopySpec {
  readonly format: 'postgres-copy'
  /** How many rows of the table came before. */
  readonly before: number
  /** About how many it holds. */
  readonly rows: number
}

/** Where the row in the message at `at` starts, with its count of fields. -1 if it holds none. */
export function rowAt(view: DataView, at: number): number {
  if (view.getUint8(at) !== COPY_DATA) return -1
  const row = at + FRAME + (view.getInt16(at + FRAME) === SIGNATURE ? FILE_HEADER : 0)
  return view.getInt16(row) === TRAILER ? -1 : row
}

export function messageEnd(view: DataView, at: number): number {
  return at + 1 + view.getInt32(at + 1)
}

export function numberRows(source: string, before: number, length: number): Origin {
  const lines = new Float64Array(length)
  for (let row = 0; row < length; row++) lines[row] = before + 1 + row
  return { source, unit: 'row', lines }
}
