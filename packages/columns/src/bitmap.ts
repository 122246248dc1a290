import type { Column } from '@etl/plugin-api'

export function getBit(bitmap: Uint8Array, index: number): boolean {
  return (bitmap[index >> 3] & (1 << (index & 7))) !== 0
}

export function setBit(bitmap: Uint8Array, index: number): void {
  bitmap[index >> 3] |= 1 << (index & 7)
}

export function clearBit(bitmap: Uint8Array, index: number): void {
  bitmap[index >> 3] &= ~(1 << (index & 7))
}

/** A bitmap of `length` clear bits. */
export function newBitmap(length: number): Uint8Array {
  return new Uint8Array((length + 7) >> 3)
}

export function isValid({ validity }: Column, row: number): boolean {
  return validity === undefined || getBit(validity, row)
}

/** How many of the first `length` rows are not null. */
export function countValid({ validity }: Column, length: number): number {
  return validity ? countBits(validity, length) : length
}

export function countBits(bitmap: Uint8Array, length: number): number {
  let count = 0
  for (let at = 0; 8 * at < length; at++) {
    const bits = bitmap[at] & (0xff >> Math.max(8 * at + 8 - length, 0))
    const pairs = bits - ((bits >> 1) & 0x55)
    const nibbles = (pairs & 0x33) + ((pairs >> 2) & 0x33)
    count += (nibbles + (nibbles >> 4)) & 0x0f
  }
  return count
}

export function takeBits(bitmap: Uint8Array, rows: Int32Array): Uint8Array {
  const taken = newBitmap(rows.length)
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]
    taken[at >> 3] |= ((bitmap[row >> 3] >> (row & 7)) & 1) << (at & 7)
  }
  return taken
}
