/** Past this length, a call to `set` beats a loop. */
const LONG = 256

/** Copies exactly `length` bytes, a word at a time: the last word overlaps the one before it. */
export function copyBytes(from: DataView, start: number, length: number, to: DataView, at: number): void {
  if (length < 4) {
    for (let i = 0; i < length; i++) to.setUint8(at + i, from.getUint8(start + i))
  } else if (length > LONG) {
    copyLong(from, start, length, to, at)
  } else {
    const last = length - 4
    for (let i = 0; i < last; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true)
    to.setInt32(at + last, from.getInt32(start + last, true), true)
  }
}

/** The first row from `start` on that is not null, or one at or past `end`. It passes over nulls a byte at a time. */
export function nextValid(validity: Uint8Array | undefined, start: number, end: number): number {
  if (!validity) return start
  for (let row = start; row < end; row = (row | 7) + 1) {
    const rest = validity[row >> 3] >> (row & 7)
    if (rest) return row + 31 - Math.clz32(rest & -rest)
  }
  return end
}

/** Copies bits into a bitmap that is clear from `at` on. */
export function copyBits(from: Uint8Array, start: number, count: number, to: Uint8Array, at: number): void {
  const down = start & 7
  const up = at & 7
  const whole = down === 0 && up === 0 && count > 512 ? count >> 3 : 0
  if (whole) to.set(from.subarray(start >> 3, (start >> 3) + whole), at >> 3)
  for (
    let done = 8 * whole, source = (start >> 3) + whole, target = (at >> 3) + whole;
    done < count;
    done += 8, source++, target++
  ) {
    const left = Math.min(8, count - done)
    const pair = down + left > 8 ? from[source] | (from[source + 1] << 8) : from[source]
    const bits = ((pair >> down) & ((1 << left) - 1)) << up
    to[target] |= bits
    if (bits > 0xff) to[target + 1] |= bits >> 8
  }
}

/** How far `copyLoosely` may read and write past the end. */
export const OVERSHOOT = 16

/** Copies in whole blocks, which spares short values of mixed lengths most of their mispredicted branches. */
export function copyLoosely(from: DataView, start: number, length: number, to: DataView, at: number): void {
  if (length > LONG) {
    copyLong(from, start, length, to, at)
    return
  }
  let done = 0
  do {
    // A float carries eight bytes at once, and carries them unchanged unless they spell NaN.
    const first = from.getFloat64(start + done, true)
    const second = from.getFloat64(start + done + 8, true)
    if (Number.isNaN(first + second)) copyLong(from, start + done, 16, to, at + done)
    else {
      to.setFloat64(at + done, first, true)
      to.setFloat64(at + done + 8, second, true)
    }
    done += 16
  } while (done < length)
}

function copyLong(from: DataView, start: number, length: number, to: DataView, at: number): void {
  new Uint8Array(to.buffer, to.byteOffset + at, length).set(
    new Uint8Array(from.buffer, from.byteOffset + start, length),
  )
}
