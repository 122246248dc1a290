import { viewOf } from '../value.js'

const LF = 0x0a
const CR = 0x0d
/** Bytes to a round: each of a word's four bytes can count to 255. */
const ROUND = 4 * 252
/** For as long as lines are this long on average, a native search for each end beats a look at every word. */
const LONG_LINE = 96
const TRIAL_LINES = 64

/** How many lines end in the bytes: at LF, at CRLF, or at a CR alone. */
export function countLines(bytes: Uint8Array): number {
  const view = viewOf(bytes)
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const hasReturns = text.includes(CR)
  let lines = 0
  let p = 0
  while (!hasReturns && p >= (lines - TRIAL_LINES) * LONG_LINE) {
    p = text.indexOf(LF, p) + 1
    if (p === 0) return lines
    lines++
  }
  for (; p + ROUND < bytes.length; p += ROUND) lines += hasReturns ? countEnds(view, p) : countFeeds(view, p)
  for (; p < bytes.length; p++) if (bytes[p] === LF || (bytes[p] === CR && bytes[p + 1] !== LF)) lines++
  return lines
}

/** 1 in each byte of the word that is not zero, 0 in the others. */
function nonZero(word: number): number {
  return ((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101
}

function sumOfBytes(word: number): number {
  return (word & 0xff) + ((word >>> 8) & 0xff) + ((word >>> 16) & 0xff) + (word >>> 24)
}

function countFeeds(view: DataView, start: number): number {
  let others = 0
  for (let p = start; p < start + ROUND; p += 16) {
    const first = nonZero(view.getInt32(p, true) ^ 0x0a0a0a0a) + nonZero(view.getInt32(p + 4, true) ^ 0x0a0a0a0a)
    const second = nonZero(view.getInt32(p + 8, true) ^ 0x0a0a0a0a) + nonZero(view.getInt32(p + 12, true) ^ 0x0a0a0a0a)
    others = (others + first + second) | 0
  }
  return ROUND - sumOfBytes(others)
}

function countEnds(view: DataView, start: number): number {
  let others = 0
  for (let p = start; p < start + ROUND; p += 4) {
    const word = view.getInt32(p, true)
    const notBeforeFeed = nonZero(view.getInt32(p + 1, true) ^ 0x0a0a0a0a)
    others = (others + (nonZero(word ^ 0x0a0a0a0a) & (nonZero(word ^ 0x0d0d0d0d) | ~notBeforeFeed))) | 0
  }
  return ROUND - sumOfBytes(others)
}
