export const TAB = 0x09
export const LF = 0x0a
export const CR = 0x0d
export const SPACE = 0x20
export const QUOTE = 0x22
export const COMMA = 0x2c
export const COLON = 0x3a
export const BACKSLASH = 0x5c
export const OPEN_ARRAY = 0x5b
export const CLOSE_ARRAY = 0x5d
export const OPEN_OBJECT = 0x7b
export const CLOSE_OBJECT = 0x7d

export function isSpace(byte: number): boolean {
  return byte === SPACE || byte === LF || byte === CR || byte === TAB
}

/** Zero unless one of the word's four bytes is a quote, a backslash or a control. The lowest set bit is in the first. */
export function specialBytes(word: number): number {
  const quotes = ((word ^ 0x22222222) - 0x01010101) | 0
  const backslashes = ((word ^ 0x5c5c5c5c) - 0x01010101) | 0
  return (quotes | backslashes | ((word - 0x20202020) | 0)) & ~word & 0x80808080
}

function isDigit(byte: number): boolean {
  return (byte - 0x30) >>> 0 <= 9
}

/** Where the JSON number at `start` ends, or -1 if there is none. It looks no further than `limit`. */
export function numberEnd(bytes: Uint8Array, start: number, limit: number): number {
  const first = bytes[start] === 0x2d ? start + 1 : start
  let p = first
  while (p < limit && isDigit(bytes[p])) p++
  if (p === first || (bytes[first] === 0x30 && p > first + 1)) return -1
  if (p < limit && bytes[p] === 0x2e) {
    const fraction = ++p
    while (p < limit && isDigit(bytes[p])) p++
    if (p === fraction) return -1
  }
  return p < limit && (bytes[p] | 0x20) === 0x65 ? exponentEnd(bytes, p + 1, limit) : p
}

function exponentEnd(bytes: Uint8Array, start: number, limit: number): number {
  const first = bytes[start] === 0x2b || bytes[start] === 0x2d ? start + 1 : start
  let p = first
  while (p < limit && isDigit(bytes[p])) p++
  return p === first ? -1 : p
}

/** Copies valid JSON without the space between its tokens, and returns where the copy ends. It may work in place. */
export function compact(source: Uint8Array, start: number, end: number, target: Uint8Array, at: number): number {
  let to = at
  let inString = false
  for (let p = start; p < end; p++) {
    const byte = source[p]
    if (byte <= SPACE && !inString) continue
    target[to++] = byte
    if (byte === QUOTE) inString = !inString
    else if (byte === BACKSLASH) target[to++] = source[++p]
  }
  return to
}
