import { readVarInt } from 'hyparquet/src/thrift.js'
import { corrupt } from './faults.js'
import type { Cursor } from './thrift.js'

/**
 * Reads DELTA_BINARY_PACKED integers of one or two 32-bit words each. The sums wrap around, as the format requires, and
 * are kept as two halves so that no value becomes a BigInt.
 */
export function readDeltas(cursor: Cursor, count: number, words: number): Int32Array {
  const { view } = cursor
  const size = view.byteLength
  const [block, miniblocks, claimed] = [readVarInt(cursor), readVarInt(cursor), readVarInt(cursor)]
  const perMiniblock = block / miniblocks
  if (!(miniblocks > 0 && perMiniblock >= 8 && perMiniblock % 8 === 0) || claimed !== count) {
    throw corrupt('a page has an impossible delta header')
  }
  // Both halves are always written. With 32-bit values the next one overwrites the high half, and the last needs room.
  const values = new Int32Array(count * words + 1)
  let [low, high] = readZigZag64(cursor)
  values[0] = low
  values[1] = high
  for (let done = 1; done < count; ) {
    const [leastLow, leastHigh] = readZigZag64(cursor)
    const widths = cursor.offset
    cursor.offset += miniblocks
    for (let miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
      const width = view.getUint8(widths + miniblock)
      const end = Math.min(count, done + perMiniblock)
      if (width > 64 || cursor.offset + ((end - done) * width) / 8 > size) {
        throw corrupt('a page has an impossible run of deltas')
      }
      const lowWidth = Math.min(width, 32)
      for (let bit = cursor.offset * 8; done < end; done++, bit += width) {
        const deltaLow = readBits(view, size, bit, lowWidth)
        const deltaHigh = width > 32 ? readBits(view, size, bit + 32, width - 32) : 0
        const sum = (low >>> 0) + (leastLow >>> 0) + (deltaLow >>> 0)
        low = sum | 0
        high = (high + leastHigh + deltaHigh + ((sum / 2 ** 32) | 0)) | 0
        values[done * words] = low
        values[done * words + 1] = high
      }
      cursor.offset += (perMiniblock * width) / 8
    }
  }
  return values.subarray(0, count * words)
}

/** Up to 32 bits, from any bit on. */
function readBits(view: DataView, size: number, bit: number, width: number): number {
  if (width === 0) return 0
  const at = bit >>> 3
  const shift = bit & 7
  let value = 0
  if (at + 5 <= size) {
    value = (view.getInt32(at, true) >>> shift) | ((view.getUint8(at + 4) << 24) << (8 - shift))
  } else {
    value = view.getUint8(at) >> shift
    for (let got = 8 - shift, next = at + 1; got < width; got += 8) value |= view.getUint8(next++) << got
  }
  return value & (-1 >>> (32 - width))
}

function readZigZag64(cursor: Cursor): [low: number, high: number] {
  let low = 0
  let high = 0
  for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
    if (shift > 63) throw corrupt('a page holds an endless number')
    byte = cursor.view.getUint8(cursor.offset++)
    const bits = byte & 0x7f
    if (shift < 32) low |= bits << shift
    if (shift > 25) high |= shift < 32 ? bits >>> (32 - shift) : bits << (shift - 32)
  }
  const sign = -(low & 1)
  return [((low >>> 1) | (high << 31)) ^ sign, (high >>> 1) ^ sign]
}
