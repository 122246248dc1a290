// Digits four at a time, in little-endian words, each already xor-ed with `ZEROS`.

export const ZEROS = 0x30303030

/** Not zero unless each byte is from 0 to 9. */
export function strayBits(digits: number): number {
  return ((digits + 0x76767676) | digits) & 0x80808080
}

/** The first two digits as a number in the low half, and the other two in the high half. */
export function pairsOf(digits: number): number {
  return (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff
}

export function quadOf(digits: number): number {
  return Math.imul(pairsOf(digits), (100 << 16) + 1) >>> 16
}

/** The 1 to 8 digits before `end` as a number, or -1 if there is anything else. It looks at all of eight bytes. */
export function digitsBefore(view: DataView, end: number, count: number): number {
  const unused = (8 - count) << 3
  const isLong = (unused - 32) >> 31
  const high = (view.getInt32((end - 8) | 0, true) ^ ZEROS) & (isLong << unused)
  const low = (view.getInt32((end - 4) | 0, true) ^ ZEROS) & (isLong | (-1 << unused))
  return (strayBits(high) | strayBits(low)) === 0 ? (Math.imul(quadOf(high), 10_000) + quadOf(low)) | 0 : -1
}
