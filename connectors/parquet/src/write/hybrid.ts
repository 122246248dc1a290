// Parquet's mix of repeated and bit-packed runs, for null flags and dictionary indexes.
import type { ByteWriter } from 'hyparquet-writer/src/bytewriter.js'
import type { Page } from './pages.js'

/** Shorter runs cost more to announce than to pack. A multiple of 8, as packed runs are. */
const SHORTEST_RUN = 16

/** A flat column's definition levels are its validity bits. */
export function appendLevels(out: ByteWriter, { rows, count, validity }: Page): void {
  const start = out.index
  out.appendUint32(0)
  if (validity && count > 0) {
    out.appendVarInt((validity.length << 1) | 1)
    out.appendBytes(validity)
  } else {
    out.appendVarInt(rows << 1)
    out.appendUint8(count > 0 ? 1 : 0)
  }
  out.view.setInt32(start, out.index - start - 4, true)
}

export function appendIndexes(out: ByteWriter, indexes: Uint16Array, width: number): void {
  out.appendUint8(width)
  let packedFrom = 0
  for (let at = 0; at + SHORTEST_RUN <= indexes.length; ) {
    const value = indexes[at]
    let end = at + 1
    // parquetjs misreads a repeated value that needs two bytes, so those are left for the codec to shrink.
    if (value === indexes[at + SHORTEST_RUN - 1] && value < 256) {
      while (end < indexes.length && indexes[end] === value) end++
    }
    if (end - at < SHORTEST_RUN) {
      at += 8
      continue
    }
    appendPacked(out, indexes, packedFrom, at, width)
    out.appendVarInt((end - at) << 1)
    out.appendUint8(value)
    if (width > 8) out.appendUint8(0)
    packedFrom = at = end
  }
  appendPacked(out, indexes, packedFrom, indexes.length, width)
}

function appendPacked(out: ByteWriter, indexes: Uint16Array, start: number, end: number, width: number): void {
  if (start === end) return
  const groups = (end - start + 7) >> 3
  out.appendVarInt((groups << 1) | 1)
  out.ensure(groups * width + 4)
  const { view } = out
  const stop = out.index + groups * width
  let at = out.index
  let pending = 0
  let bits = 0
  for (let i = start; i < end; i++) {
    pending |= indexes[i] << bits
    bits += width
    if (bits >= 16) {
      view.setUint16(at, pending, true)
      at += 2
      pending >>>= 16
      bits -= 16
    }
  }
  for (; at < stop; at++, pending >>>= 8) view.setUint8(at, pending)
  out.index = stop
}
