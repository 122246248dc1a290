import * as syntax from '../syntax.js'

// Local constants are folded into the compiled loops, and imported ones are not.
const { BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, CR, LF, OPEN_ARRAY, OPEN_OBJECT, QUOTE, SPACE, TAB } =
  syntax
const { numberEnd, specialBytes } = syntax

export const MAX_DEPTH = 1000

/** What a value is, as bits, so that a column's tags can be merged. Zero stands for a missing key. */
export const Tag = { null: 1, boolean: 2, number: 4, string: 8, nested: 16, escaped: 32, multiline: 64 } as const

/** Reads JSON from bytes that are followed by a zero, which no token holds, so the loops need no other bound. */
export interface Scanner {
  readonly bytes: Uint8Array
  readonly view: DataView
  readonly end: number
  /** A line end is then no space: it ends the record. */
  readonly oneLine: boolean
  readonly closers: Uint8Array
  /** The line ends passed so far. */
  lines: number
  /** Of the value read last. */
  tag: number
  /** Where the syntax broke, and what should have been there. */
  brokenAt: number
  expected: string
}

/** Notes a syntax error. Every function here then returns -1 instead of a position. */
export function fail(scanner: Scanner, at: number, expected: string): number {
  scanner.brokenAt = at
  scanner.expected = expected
  return -1
}

export function skipSpace(scanner: Scanner, from: number): number {
  return scanner.bytes[from] > SPACE ? from : skipBlanks(scanner, from, !scanner.oneLine)
}

export function skipBlanks(scanner: Scanner, from: number, acrossLines: boolean): number {
  const { bytes } = scanner
  for (let p = from; ; p++) {
    const byte = bytes[p]
    if (byte === SPACE || byte === TAB) continue
    if (!acrossLines || (byte !== LF && byte !== CR)) return p
    if (byte === LF || bytes[p + 1] !== LF) scanner.lines++
  }
}

/** From after the opening quote to after the closing one. */
export function scanString(scanner: Scanner, from: number): number {
  const { bytes, view } = scanner
  scanner.tag = Tag.string
  for (let p = from; ; ) {
    const found = specialBytes(view.getInt32(p, true))
    if (found === 0) {
      p += 4
      continue
    }
    p += (31 - Math.clz32(found & -found)) >> 3
    if (bytes[p] === QUOTE) return p + 1
    p = scanEscape(scanner, p)
    if (p < 0) return p
  }
}

const SIMPLE_ESCAPES = byteSet('"\\/bfnrt')
const HEX_DIGITS = byteSet('0123456789abcdefABCDEF')

function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256)
  for (const byte of Buffer.from(characters)) set[byte] = 1
  return set
}

function scanEscape(scanner: Scanner, p: number): number {
  const { bytes } = scanner
  if (bytes[p] !== BACKSLASH) return fail(scanner, p, 'a closing quote or an escape')
  scanner.tag = Tag.string | Tag.escaped
  if (SIMPLE_ESCAPES[bytes[p + 1]]) return p + 2
  if (bytes[p + 1] !== 0x75) return fail(scanner, p + 1, 'an escape such as \\n, \\" or \\\\')
  for (let at = p + 2; at < p + 6; at++) if (!HEX_DIGITS[bytes[at]]) return fail(scanner, at, 'a hexadecimal digit')
  return p + 6
}

/** A value that is no array or object. */
export function scanScalar(scanner: Scanner, p: number): number {
  const { bytes } = scanner
  const first = bytes[p]
  if (first === QUOTE) return scanString(scanner, p + 1)
  if (first <= 0x39) {
    const end = numberEnd(bytes, p, scanner.end)
    scanner.tag = Tag.number
    return end < 0 ? fail(scanner, p, 'a value') : end
  }
  const word = scanner.view.getInt32(p, true)
  scanner.tag = first === 0x6e ? Tag.null : Tag.boolean
  if (word === 0x6c6c756e || word === 0x65757274) return p + 4
  return word === 0x736c6166 && bytes[p + 4] === 0x65 ? p + 5 : fail(scanner, p, 'a value')
}

export function scanKey(scanner: Scanner, p: number): number {
  return scanner.bytes[p] === QUOTE ? scanString(scanner, p + 1) : fail(scanner, p, 'a key in double quotes')
}

/** From after a key to the start of its value. */
export function scanColon(scanner: Scanner, from: number): number {
  const p = skipSpace(scanner, from)
  return scanner.bytes[p] === COLON ? skipSpace(scanner, p + 1) : fail(scanner, p, '":"')
}

/** Any value. It keeps its own stack, so depth cannot exhaust the thread's. */
export function scanValue(scanner: Scanner, from: number): number {
  const { bytes, closers, lines } = scanner
  let depth = 0
  for (let p = from; ; ) {
    const first = bytes[p]
    let entered = false
    if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
      if (depth === MAX_DEPTH) return fail(scanner, p, `at most ${MAX_DEPTH} levels of nesting`)
      closers[depth++] = first === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY
      entered = true
      p++
    } else {
      p = scanScalar(scanner, p)
      if (p < 0 || depth === 0) return p
    }
    for (p = skipSpace(scanner, p); bytes[p] === closers[depth - 1]; p = skipSpace(scanner, p + 1)) {
      entered = false
      if (--depth > 0) continue
      scanner.tag = scanner.lines === lines ? Tag.nested : Tag.nested | Tag.multiline
      return p + 1
    }
    const inObject = closers[depth - 1] === CLOSE_OBJECT
    if (!entered) {
      if (bytes[p] !== COMMA) return fail(scanner, p, inObject ? '"," or "}"' : '"," or "]"')
      p = skipSpace(scanner, p + 1)
    }
    if (inObject) p = scanKey(scanner, p)
    if (inObject && p >= 0) p = scanColon(scanner, p)
    if (p < 0) return p
  }
}
