import { countLines } from '@etl/columns'
import type { Failure } from '@etl/plugin-api'
import * as syntax from '../syntax.js'
import type { Block } from './block.js'
import { hashLead, type Keys, type Lead, leadIsAt } from './leads.js'
import { fail, type Scanner, scanColon, scanKey, scanScalar, scanValue, skipSpace, Tag } from './tokens.js'
import { hasLoneSurrogate } from './unescape.js'

const { CLOSE_OBJECT, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE, SPACE } = syntax

/** Returned for a key that the block has no column for. Read the record again, into a wider block. */
export const NEEDS_ROOM = -2

export interface RecordScanner extends Scanner {
  readonly keys: Keys
  /** What keeps the last record from being a row, although its syntax is right. */
  flaw: Failure | undefined
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** Reads the record at `from` into the block's next row, and returns its end. */
export function scanRecord(scanner: RecordScanner, block: Block, from: number): number {
  const { bytes, view } = scanner
  const { bounds, tags, height, width, length: row } = block
  if (bytes[from] !== OPEN_OBJECT) return scanOther(scanner, from)
  let previous = scanner.keys.opening
  let p = from
  do {
    let lead = previous.next
    if (lead !== undefined && leadIsAt(view, lead, p)) scanner.lines += lead.lines
    else {
      const opens = p === from
      const close = skipSpace(scanner, opens ? p + 1 : p)
      if (bytes[close] === CLOSE_OBJECT) return close + 1
      lead = learnLead(scanner, p, close, opens)
      if (lead === undefined) return -1
      previous.next = lead
    }
    if (lead.column >= width) return NEEDS_ROOM
    previous = lead
    let start = p + lead.length
    if (bytes[start] <= SPACE) start = skipSpace(scanner, start)
    const first = bytes[start]
    p = first === OPEN_OBJECT || first === OPEN_ARRAY ? scanValue(scanner, start) : scanScalar(scanner, start)
    if (p < 0) return p
    const { tag } = scanner
    const quotes = first === QUOTE ? 1 : 0
    const cell = lead.column * height + row
    if (tags[cell] !== 0 || tag & Tag.escaped) inspect(scanner, block, cell, start + quotes, p - quotes)
    tags[cell] = tag
    if (tag === Tag.null) continue
    bounds[cell * 2] = start + quotes
    bounds[cell * 2 + 1] = p - quotes
  } while (bytes[p] !== CLOSE_OBJECT)
  return p + 1
}

function scanOther(scanner: RecordScanner, from: number): number {
  const hint = 'Each record must be an object, such as {"id": 1}.'
  scanner.flaw = { code: 'data.not_an_object', reason: 'the record is not a JSON object', hint }
  return scanValue(scanner, from)
}

/** Reads the lead at `start`, whose space has been skipped up to `token`. */
function learnLead(scanner: RecordScanner, start: number, token: number, opens: boolean): Lead | undefined {
  const { bytes, view, keys } = scanner
  if (!opens && bytes[token] !== COMMA) return void fail(scanner, token, '"," or "}"')
  const keyStart = opens ? token : skipSpace(scanner, token + 1)
  const keyEnd = scanKey(scanner, keyStart)
  const end = keyEnd < 0 ? keyEnd : scanColon(scanner, keyEnd)
  if (end < 0) return undefined
  const hash = hashLead(view, start, end)
  const sibling = keys.leads.get(hash)
  for (let lead = sibling; lead; lead = lead.sibling) {
    if (lead.length === end - start && leadIsAt(view, lead, start)) return lead
  }
  if (hasLoneSurrogate(bytes, keyStart, keyEnd)) return void fail(scanner, keyStart, 'a key that is valid Unicode')
  const name: string = JSON.parse(decoder.decode(bytes.subarray(keyStart, keyEnd)))
  const column = keys.columns.get(name) ?? keys.names.push(name) - 1
  keys.columns.set(name, column)
  const lines = scanner.oneLine ? 0 : countLines(bytes.subarray(start, end))
  const lead = { start, length: end - start, lines, column, next: undefined, sibling }
  keys.leads.set(hash, lead)
  return lead
}

/** Looks closer at a value that has escapes, or whose key the record already had. */
function inspect(scanner: RecordScanner, block: Block, cell: number, start: number, end: number): void {
  const { bytes, tag } = scanner
  const { bounds, tags } = block
  const column = scanner.keys.names[Math.floor(cell / block.height)]
  if (tag & Tag.escaped && hasLoneSurrogate(bytes, start, end)) {
    const reason = 'the string holds half of a surrogate pair, which is no Unicode character'
    scanner.flaw = { code: 'data.bad_encoding', reason, place: { column } }
  }
  if (tags[cell] === 0) return
  const earlier = bytes.subarray(bounds[cell * 2], bounds[cell * 2 + 1])
  if (tags[cell] === tag && (tag === Tag.null || Buffer.compare(earlier, bytes.subarray(start, end)) === 0)) return
  const hint = 'A row has room for only one of them.'
  scanner.flaw = {
    code: 'data.duplicate_key',
    reason: 'the record has two values for this key',
    place: { column },
    hint,
  }
}
