import { Byte, firstByteOf, specialBytes, Word } from '../syntax.js'
import type { Block } from './block.js'
import { type Lead, leadRepeats } from './leads.js'
import { type Scanner, Tag } from './tokens.js'

export interface LeadScanner extends Scanner {
  /** The lead of the value read last. */
  lead: Lead
}

/**
 * Reads on in a record for as long as each key is the expected one and each value is in its plainest form, and
 * returns where it stopped. It judges nothing, and calls nothing that is not inlined, so all stays in registers.
 */
export function scanPlain(scanner: LeadScanner, block: Block, from: number): number {
  const { view } = scanner
  const { bounds, tags, height, length: row } = block
  let previous = scanner.lead
  let { line } = scanner
  let p = from
  for (let lead = previous.next; lead !== undefined && leadRepeats(view, lead, p); lead = lead.next) {
    const cell = (Math.imul(lead.column, height) + row) | 0
    if (cell >= tags.length || tags[cell] !== 0) break
    let start = (p + lead.length) | 0
    let end = start
    const word = view.getInt32(start, true)
    const first = word & 0xff
    if (first === Byte.quote) {
      start = (start + 1) | 0
      end = plainTextEnd(view, start)
      if (view.getUint8(end) !== Byte.quote) break
      tags[cell] = Tag.string
      p = (end + 1) | 0
    } else if (first <= 0x39) {
      end = plainNumberEnd(view, first === Byte.minus ? (start + 1) | 0 : start)
      if (end < 0) break
      tags[cell] = Tag.number
      p = end
    } else if (word === Word.null) {
      tags[cell] = Tag.null
      p = (start + 4) | 0
      start = end = -1
    } else if (word === Word.true || (word === Word.fals && view.getUint8(start + 4) === 0x65)) {
      tags[cell] = Tag.boolean
      p = end = (start + (word === Word.true ? 4 : 5)) | 0
    } else break
    bounds[cell << 1] = start
    bounds[(cell << 1) | 1] = end
    previous = lead
    line = (line + lead.lines) | 0
  }
  scanner.lead = previous
  scanner.line = line
  return p
}

function plainTextEnd(view: DataView, start: number): number {
  for (let p = start; ; p = (p + 4) | 0) {
    const found = specialBytes(view.getInt32(p, true))
    if (found !== 0) return (p + firstByteOf(found)) | 0
  }
}

function digitsEnd(view: DataView, start: number): number {
  for (let p = start; ; p = (p + 4) | 0) {
    const digits = view.getInt32(p, true) ^ 0x30303030
    const others = ((digits + 0x76767676) | 0 | digits) & 0x80808080
    if (others !== 0) return (p + firstByteOf(others)) | 0
  }
}

/** -1 for anything but digits with or without a fraction. */
function plainNumberEnd(view: DataView, start: number): number {
  const point = digitsEnd(view, start)
  if (point === start || (view.getUint8(start) === 0x30 && point > start + 1)) return -1
  const next = view.getUint8(point)
  if (next !== Byte.point) return (next | 0x20) === 0x65 ? -1 : point
  const end = digitsEnd(view, (point + 1) | 0)
  return end === point + 1 || (view.getUint8(end) | 0x20) === 0x65 ? -1 : end
}
