import { type TextColumn, viewOf } from '@etl/columns'

/** From this length on, a call into the runtime is quicker than a loop. */
const LONG = 96

/** Copies each row's cell to `out` at the row's cursor, and moves the cursor past it. Nulls are left out. */
export function copyCells(column: TextColumn, length: number, out: Uint8Array, cursors: Int32Array): void {
  const { values, offsets, validity } = column
  const source = viewOf(values)
  const target = viewOf(out)
  for (let row = 0; row < length; row++) {
    if (validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0) continue
    let from = offsets[row]
    const end = offsets[row + 1]
    const size = end - from
    let to = cursors[row]
    cursors[row] = to + size
    if (size >= LONG) out.set(values.subarray(from, end), to)
    else if (size < 4) while (from < end) out[to++] = values[from++]
    else {
      // The last word overlaps the one before it, so that nothing past the cell is touched.
      target.setInt32(to + size - 4, source.getInt32(end - 4, true), true)
      for (; from + 4 < end; from += 4, to += 4) target.setInt32(to, source.getInt32(from, true), true)
    }
  }
}
