import { viewOf } from '@etl/columns'
import type { Batch, Schema } from '@etl/plugin-api'
import * as syntax from '../syntax.js'
import { cellTexts, Style } from './cell-texts.js'

const { BACKSLASH, CLOSE_OBJECT, COMMA, LF, OPEN_OBJECT, QUOTE, SPACE, compact, numberEnd, specialBytes } = syntax
const { bare: BARE, quoted: QUOTED, json: JSON_TEXT, number: NUMBER, boolean: BOOLEAN, timestamp: TIMESTAMP } = Style

/** Copies go a word at a time, and may run this far past their end. */
const SLACK = 16
const NULL = 0x6c6c756e

interface Source {
  readonly style: number
  /** `,"name":`, padded to whole words. */
  readonly lead: Int32Array
  readonly leadLength: number
  readonly bytes: Uint8Array
  readonly view: DataView
  readonly offsets: Int32Array
  readonly validity: Uint8Array | undefined
}

// Escapes make a batch's size unknown beforehand, so it is written here, where there is room for the worst case.
// Pages that are never touched cost no memory.
let scratch = new Uint8Array(0)

/** Each row as an object and a line end, in one buffer for each batch. In an array, a comma and line end come first. */
export function encodeRows(batches: readonly Batch[], schema: Schema, inArray: boolean): Uint8Array[] {
  const leads = schema.fields.map(({ name }, at) => leadOf(`${at ? ',' : ''}${JSON.stringify(name)}:`))
  return batches.map(({ columns, length }) => {
    const sources = schema.fields.map((field, at): Source => {
      const { style, column } = cellTexts(field, columns[at], length)
      const offsets = column.offsets as Int32Array
      const bytes = padded(column.values as Uint8Array, offsets[length])
      return { style, ...leads[at], bytes, view: viewOf(bytes), offsets, validity: column.validity }
    })
    const most = sources.reduce((sum, source) => sum + mostBytes(source, length), length * 4 + SLACK)
    if (scratch.length < most) scratch = new Uint8Array(most * 1.25)
    const size = writeRows(sources, length, inArray, scratch, viewOf(scratch))
    const encoded = Buffer.allocUnsafeSlow(size)
    encoded.set(scratch.subarray(0, size))
    return encoded
  })
}

function leadOf(text: string): Pick<Source, 'lead' | 'leadLength'> {
  const bytes = Buffer.from(text)
  const words = Buffer.concat([bytes], (bytes.length + 3) & ~3)
  return {
    lead: Int32Array.from({ length: words.length / 4 }, (_, at) => words.readInt32LE(at * 4)),
    leadLength: bytes.length,
  }
}

function padded(bytes: Uint8Array, used: number): Uint8Array {
  if (used + 4 <= bytes.length) return bytes
  const copy = new Uint8Array(used + 4)
  copy.set(bytes.subarray(0, used))
  return copy
}

function mostBytes({ leadLength, offsets }: Source, length: number): number {
  return (leadLength + 4) * length + (offsets[length] - offsets[0]) * 6
}

function writeRows(sources: Source[], length: number, inArray: boolean, out: Uint8Array, view: DataView): number {
  let to = 0
  for (let row = 0; row < length; row++) {
    if (inArray) {
      out[to++] = COMMA
      out[to++] = LF
    }
    out[to++] = OPEN_OBJECT
    for (let at = 0; at < sources.length; at++) {
      const source = sources[at]
      const { lead, validity, style } = source
      for (let word = 0; word < lead.length; word++) view.setInt32(to + word * 4, lead[word], true)
      to += source.leadLength
      if (validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0) {
        view.setInt32(to, NULL, true)
        to += 4
        continue
      }
      const start = source.offsets[row]
      const end = source.offsets[row + 1]
      if (style === BARE || (style === NUMBER && numberEnd(source.bytes, start, end) === end)) {
        to = copy(source.view, start, end, view, to)
      } else if (style === JSON_TEXT) to = compact(source.bytes, start, end, out, to)
      else if (style === BOOLEAN && isBoolean(source, start, end)) to = copyLowered(source, start, end, out, to)
      else {
        const opening = to
        out[to] = QUOTE
        to =
          style === QUOTED
            ? copy(source.view, start, end, view, to + 1)
            : copyEscaped(source, start, end, out, view, to + 1)
        out[to++] = QUOTE
        if (style === TIMESTAMP && end - start > 15) joinDateAndTime(out, opening + 1)
      }
    }
    out[to++] = CLOSE_OBJECT
    if (!inArray) out[to++] = LF
  }
  return to
}

function copy(source: DataView, start: number, end: number, target: DataView, at: number): number {
  for (let p = start, to = at; p < end; p += 4, to += 4) target.setInt32(to, source.getInt32(p, true), true)
  return at + end - start
}

function copyEscaped(
  source: Source,
  start: number,
  end: number,
  out: Uint8Array,
  target: DataView,
  at: number,
): number {
  const { view, bytes } = source
  let to = at
  let p = start
  while (p < end) {
    const word = view.getInt32(p, true)
    target.setInt32(to, word, true)
    const found = specialBytes(word)
    const plain = found === 0 ? 4 : (31 - Math.clz32(found & -found)) >> 3
    p += plain
    to += plain
    if (found !== 0 && p < end) to = putEscape(bytes[p++], out, to)
  }
  return to - (p - end)
}

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  Buffer.from(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
)

function putEscape(byte: number, out: Uint8Array, to: number): number {
  const text = ESCAPES[byte]
  for (let at = 0; at < text.length; at++) out[to + at] = text[at]
  return to + text.length
}

function isBoolean({ view, bytes }: Source, start: number, end: number): boolean {
  const word = end - start >= 4 ? view.getInt32(start, true) | 0x20202020 : 0
  return end - start === 4
    ? word === 0x65757274
    : end - start === 5 && word === 0x736c6166 && (bytes[start + 4] | 0x20) === 0x65
}

function copyLowered({ bytes }: Source, start: number, end: number, out: Uint8Array, at: number): number {
  for (let p = start; p < end; p++) out[at + p - start] = bytes[p] | 0x20
  return at + end - start
}

/** `2024-03-01 10:00` becomes ISO 8601's `2024-03-01T10:00`. */
function joinDateAndTime(out: Uint8Array, at: number): void {
  if (out[at + 10] === SPACE && out[at + 4] === 0x2d && out[at + 7] === 0x2d && out[at + 13] === 0x3a)
    out[at + 10] = 0x54
}
