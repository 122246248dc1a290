import { Byte } from '../syntax.js'

const U = 0x75
/** The byte that each letter after a backslash stands for. Any other stands for itself. */
const MEANINGS = Uint8Array.from({ length: 128 }, (_, letter) => {
  const at = 'bfnrt'.indexOf(String.fromCharCode(letter))
  return at < 0 ? letter : '\b\f\n\r\t'.charCodeAt(at)
})

/** The UTF-16 unit of the `\uXXXX` at `p`. */
function unitAt(bytes: Uint8Array, p: number): number {
  let unit = 0
  for (let at = p + 2; at < p + 6; at++) unit = (unit << 4) | ((bytes[at] & 15) + (bytes[at] >> 6) * 9)
  return unit
}

/** Whether a string's valid escapes name a surrogate without its partner, which UTF-8 cannot hold. */
export function hasLoneSurrogate(bytes: Uint8Array, start: number, end: number): boolean {
  for (let p = start; p < end; p++) {
    if (bytes[p] !== Byte.backslash || bytes[++p] !== U || (bytes[p + 1] | 0x20) !== 0x64) continue
    const unit = unitAt(bytes, p - 1)
    if (unit < 0xd800) continue
    p += 5
    if (unit > 0xdbff || bytes[p] !== Byte.backslash || bytes[p + 1] !== U || unitAt(bytes, p) >> 10 !== 0x37)
      return true
    p += 5
  }
  return false
}

/** Copies a checked string with its escapes undone, and returns where the copy ends. It may work in place. */
export function unescapeString(source: Uint8Array, start: number, end: number, target: Uint8Array, at: number): number {
  let to = at
  for (let p = start; p < end; ) {
    const byte = source[p]
    if (byte !== Byte.backslash) {
      target[to++] = byte
      p++
    } else if (source[p + 1] !== U) {
      target[to++] = MEANINGS[source[p + 1]]
      p += 2
    } else {
      const unit = unitAt(source, p)
      const paired = unit >> 10 === 0x36
      to = putCodePoint(paired ? 0x10000 + ((unit & 0x3ff) << 10) + (unitAt(source, p + 6) & 0x3ff) : unit, target, to)
      p += paired ? 12 : 6
    }
  }
  return to
}

function putCodePoint(point: number, target: Uint8Array, at: number): number {
  const extra = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3
  target[at] = extra === 0 ? point : (0xff80 >> extra) | (point >> (6 * extra))
  for (let next = 1; next <= extra; next++) target[at + next] = 0x80 | ((point >> (6 * (extra - next))) & 0x3f)
  return at + extra + 1
}
