// Finds bytes four at a time, in little-endian words.

const ONES = 0x01010101
const HIGHS = 0x80808080 | 0
/** Line ends are among the bytes below 14. */
const CONTROLS = 0x0e0e0e0e

/** A word with this byte in each place. */
export function patternOf(byte: number): number {
  return Math.imul(byte & 0xff, ONES)
}

/** A high bit in the first byte that is the pattern's or a control character, and perhaps in later bytes. */
export function marksIn(word: number, pattern: number): number {
  const other = word ^ pattern
  return ((other - ONES) & (HIGHS & ~other)) | ((word - CONTROLS) & (HIGHS & ~word))
}

/** How many bits of the word come after its first marked byte. */
export function bitsAfterMark(marks: number): number {
  return Math.clz32(marks & (0 - marks))
}

/** Just past the next byte that is one of the patterns' or a control character. There must be one. */
export function pastNextMark(view: DataView, start: number, pattern: number, other: number): number {
  for (let p = start; ; p = (p + 8) | 0) {
    const first = view.getInt32(p, true)
    const second = view.getInt32((p + 4) | 0, true)
    let early = marksIn(first, pattern)
    let late = marksIn(second, pattern)
    if (other !== pattern) {
      early |= marksIn(first, other)
      late |= marksIn(second, other)
    }
    if ((early | late) === 0) continue
    // All ones or all zeros: which word it is in would be a branch that no processor can guess.
    const isLate = 0 - (Math.clz32(early) >> 5)
    return (p + 4 + (isLate & 4) - (bitsAfterMark(early | (late & isLate)) >> 3)) | 0
  }
}
