// Enums, here and elsewhere in this package, because the bundler puts their values straight into the hot loops.
export enum Byte {
  tab = 0x09,
  lf = 0x0a,
  cr = 0x0d,
  space = 0x20,
  quote = 0x22,
  comma = 0x2c,
  minus = 0x2d,
  point = 0x2e,
  colon = 0x3a,
  backslash = 0x5c,
  openArray = 0x5b,
  closeArray = 0x5d,
  openObject = 0x7b,
  closeObject = 0x7d,
}

/** The literals' first four bytes. */
export enum Word {
  null = 0x6c6c756e,
  true = 0x65757274,
  fals = 0x736c6166,
}

/** Zero unless one of the word's four bytes is a quote, a backslash or a control. The lowest set bit is in the first. */
export function specialBytes(word: number): number {
  const quotes = ((word ^ 0x22222222) - 0x01010101) | 0
  const backslashes = ((word ^ 0x5c5c5c5c) - 0x01010101) | 0
  return (quotes | backslashes | ((word - 0x20202020) | 0)) & ~word & 0x80808080
}

/** Which of a word's four bytes holds its lowest set bit. */
export function firstByteOf(bits: number): number {
  return (31 - Math.clz32(bits & ((0 - bits) | 0))) >> 3
}

export function isDigit(byte: number): boolean {
  return (byte - 0x30) >>> 0 <= 9
}

/** Where the JSON number at `start` ends, or -1 if there is none. It looks no further than `limit`. */
export function numberEnd(bytes: Uint8Array, start: number, limit: number): number {
  const first = bytes[start] === Byte.minus ? start + 1 : start
  let p = first
  while (p < limit && isDigit(bytes[p])) p++
  if (p === first || (bytes[first] === 0x30 && p > first + 1)) return -1
  if (p < limit && bytes[p] === Byte.point) {
    const fraction = ++p
    while (p < limit && isDigit(bytes[p])) p++
    if (p === fraction) return -1
  }
  return p < limit && (bytes[p] | 0x20) === 0x65 ? exponentEnd(bytes, p + 1, limit) : p
}

function exponentEnd(bytes: Uint8Array, start: number, limit: number): number {
  const first = bytes[start] === 0x2b || bytes[start] === Byte.minus ? start + 1 : start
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
    if (byte <= Byte.space && !inString) continue
    target[to++] = byte
    if (byte === Byte.quote) inString = !inString
    else if (byte === Byte.backslash) target[to++] = source[++p]
  }
  return to
}
