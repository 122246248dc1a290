import type { Column } from '@etl/plugin-api'
import { viewOf } from '../value.js'
import type { Cells } from './cells.js'
import { type Output, setNull } from './kernel.js'

/** Above this, one native copy beats a loop. */
const LONG = 96
/** Short cells are copied in steps of this many bytes, which may run past their end. */
const STEP = 8

/** The cells as a string column. */
export function copyStrings(cells: Cells): Column {
  const { length } = cells
  const output: Output = { words: new Int32Array(length + 1), validity: new Uint8Array((length + 7) >> 3).fill(0xff) }
  const values = new Uint8Array(measure(cells, output) + STEP)
  copy(cells, output.words, values, viewOf(cells.bytes), viewOf(values))
  return {
    values,
    offsets: output.words,
    validity: output.validity.some((bits) => bits !== 0xff) ? output.validity : undefined,
  }
}

function measure(cells: Cells, output: Output): number {
  const { bounds, stride, length } = cells
  const offsets = output.words
  let size = 0
  for (let row = 0, at = cells.first; row < length; row++, at += stride) {
    const start = bounds[at]
    if (start < 0) setNull(output, row)
    size += bounds[at + 1] - start
    offsets[row + 1] = size
  }
  return size
}

function copy(cells: Cells, offsets: Int32Array, values: Uint8Array, source: DataView, target: DataView): void {
  const { bytes, bounds, stride, length } = cells
  const safe = bytes.length - STEP
  for (let row = 0, at = cells.first; row < length; row++, at += stride) {
    let p = bounds[at]
    const end = bounds[at + 1]
    let to = offsets[row]
    if (end - p > LONG || end > safe) {
      if (end > p) values.set(bytes.subarray(p, end), to)
      continue
    }
    for (; p < end; p += STEP, to += STEP) {
      target.setInt32(to, source.getInt32(p, true), true)
      target.setInt32(to + 4, source.getInt32(p + 4, true), true)
    }
  }
}
