import { NULL_BOUND } from '@etl/columns'
import type { Block } from './block.js'
import type { Syntax } from './dialect.js'

// Not imported, so that the compiler folds them into the loops.
const LF = 0x0a
const CR = 0x0d
const SPACE = 0x20
const ONES = 0x01010101
const HIGHS = 0x80808080 | 0
/** Line ends are among the bytes below 14. */
const CONTROLS = 0x0e0e0e0e

export function isScannable({ delimiter, dialect }: Syntax): boolean {
  return delimiter.length === 1 && !dialect.trim
}

/**
 * Finds the bounds of every field, four bytes at a time, until the block is full or a record is not regular. The text
 * must be followed by a line feed and a few more bytes, so that no loop needs to look out for its end.
 */
export function scanRows(block: Block, syntax: Syntax): void {
  const { bytes, view, end, bounds, spans, lines, escaped, capacity, pitch } = block
  const { width, least, most } = block.shape
  const { quote, escape: escapeByte } = syntax
  const delimiter = syntax.delimiter[0]
  const comment = syntax.comment ? syntax.comment[0] : -1
  const { padded } = syntax.dialect
  const delimiters = Math.imul(delimiter, ONES)
  const quotes = Math.imul(quote, ONES)
  const escapes = Math.imul(escapeByte, ONES)
  let { offset: start, line, rows } = block

  scan: while (rows < capacity && start < end) {
    let byte = bytes[start]
    if (byte === comment || ((byte <= SPACE || byte === delimiter) && mayBeBlank(bytes, start, delimiter))) break
    const first = rows * 2
    const full = first + width * pitch
    let at = first
    let p = start
    let breaks = 0
    let escapedCount = 0
    for (;;) {
      if (at === full) break scan
      byte = bytes[p]
      if (byte === quote) {
        bounds[at] = ++p
        for (;;) {
          const word = view.getInt32(p, true)
          const hits = marksIn(word, quotes) | marksIn(word, escapes)
          if (hits === 0) {
            p = (p + 4) | 0
            continue
          }
          p = (p + firstMark(hits)) | 0
          if (p >= end) break scan
          byte = bytes[p]
          if (byte === escapeByte && (bytes[p + 1] === quote || bytes[p + 1] === escapeByte)) {
            if (escapedCount === 0 || escaped[escapedCount - 1] !== at) escaped[escapedCount++] = at
            p++
          } else if (byte === quote) break
          if (byte === LF || (byte === CR && bytes[p + 1] !== LF)) breaks++
          p++
        }
        bounds[at | 1] = p
        byte = bytes[++p]
      } else if (byte === delimiter || byte === LF || byte === CR) {
        bounds[at] = bounds[at | 1] = NULL_BOUND
      } else {
        bounds[at] = p
        for (;;) {
          let hits = marksIn(view.getInt32(p, true), delimiters)
          if (hits === 0) {
            p = (p + 4) | 0
            hits = marksIn(view.getInt32(p, true), delimiters)
            if (hits === 0) {
              p = (p + 4) | 0
              continue
            }
          }
          p = (p + firstMark(hits)) | 0
          byte = bytes[p]
          if (byte === delimiter || byte === LF || byte === CR) break
          p++
        }
        bounds[at | 1] = p
      }
      at = (at + pitch) | 0
      if (byte !== delimiter) break
      p = (p + 1) | 0
      if (padded && bytes[p] === SPACE) p++
    }
    if ((byte !== LF && byte !== CR) || at < first + least * pitch) break
    for (; at < full; at += pitch) bounds[at] = bounds[at | 1] = NULL_BOUND
    if (most < width && !areNull(block, first + most * pitch, full)) break
    for (let i = 0; i < escapedCount; i++) removeEscapes(block, escaped[i], syntax)
    spans[rows * 2] = start
    spans[rows * 2 + 1] = p
    lines[rows++] = line
    line += breaks + 1
    start = p + (byte === CR && bytes[p + 1] === LF ? 2 : 1)
  }
  block.offset = start
  block.line = line
  block.rows = rows
}

/** A high bit in the first byte that is the pattern's or a control character, and perhaps in later bytes. */
function marksIn(word: number, pattern: number): number {
  const other = word ^ pattern
  return (((other - ONES) & ~other) | ((word - CONTROLS) & ~word)) & HIGHS
}

function firstMark(hits: number): number {
  return (31 - Math.clz32(hits & (0 - hits))) >> 3
}

function mayBeBlank(bytes: Uint8Array, start: number, delimiter: number): boolean {
  let p = start
  while (bytes[p] === delimiter || bytes[p] === SPACE || bytes[p] === 0x09) p++
  return bytes[p] === LF || bytes[p] === CR
}

function areNull({ bounds, pitch }: Block, from: number, to: number): boolean {
  for (let at = from; at < to; at += pitch) if (bounds[at] !== NULL_BOUND) return false
  return true
}

/** The cell only shrinks, so it stays where it is. */
function removeEscapes({ bytes, view, bounds }: Block, at: number, { quote, escape: escapeByte }: Syntax): void {
  const escapes = Math.imul(escapeByte, ONES)
  const end = bounds[at + 1]
  let to = bounds[at]
  for (let p = to; p < end; ) {
    const word = view.getInt32(p, true)
    const other = word ^ escapes
    if (p + 4 <= end && ((other - ONES) & ~other & HIGHS) === 0) {
      view.setInt32(to, word, true)
      p = (p + 4) | 0
      to = (to + 4) | 0
      continue
    }
    while (p < end - 1 && bytes[p] !== escapeByte) bytes[to++] = bytes[p++]
    if (bytes[p] === escapeByte && (bytes[p + 1] === quote || bytes[p + 1] === escapeByte)) p++
    bytes[to++] = bytes[p++]
  }
  bounds[at + 1] = to
}
