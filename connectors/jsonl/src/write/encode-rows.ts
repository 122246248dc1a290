import { viewOf } from '@etl/columns'
import type { Batch, Schema } from '@etl/plugin-api'
import { Byte, compact, firstByteOf, isDigit, numberEnd, specialBytes, Word } from '../syntax.js'
import { cellTexts, Style } from './cell-texts.js'

/** Copies go a word at a time, and may run this far past their end. */
const SLACK = 16

interface Source {
  readonly style: Style
  /** `,"name":`, eight bytes to a number. Valid UTF-8 never reads as a NaN, whose bits could change. */
  readonly lead: Float64Array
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
      const { lead, leadLength } = leads[at]
      return { style, lead, leadLength, bytes, view: viewOf(bytes), offsets, validity: column.validity }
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
  const words = Buffer.concat([bytes], Math.max(16, (bytes.length + 7) & ~7))
  return {
    lead: Float64Array.from({ length: words.length / 8 }, (_, at) => words.readDoubleLE(at * 8)),
    leadLength: bytes.length,
  }
}

function padded(bytes: Uint8Array, used: number): Uint8Array {
  const { buffer, byteOffset } = bytes
  if (byteOffset + used + 8 <= buffer.byteLength) return new Uint8Array(buffer, byteOffset, used + 8)
  const copy = new Uint8Array(used + 8)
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
      out[to++] = Byte.comma
      out[to++] = Byte.lf
    }
    out[to++] = Byte.openObject
    for (let at = 0; at < sources.length; at++) {
      const source = sources[at]
      const { lead, validity, style } = source
      view.setFloat64(to, lead[0], true)
      view.setFloat64((to + 8) | 0, lead[1], true)
      for (let word = 2; word < lead.length; word++) view.setFloat64(to + (word << 3), lead[word], true)
      to = (to + source.leadLength) | 0
      if (validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0) {
        view.setInt32(to, Word.null, true)
        to += 4
        continue
      }
      const start = source.offsets[row]
      const end = source.offsets[row + 1]
      if (style === Style.bare || (style === Style.float && isDigit(source.bytes[end - 1]))) {
        to = copy(source.view, start, end, view, to)
      } else if (style === Style.quoted) {
        out[to] = Byte.quote
        to = copy(source.view, start, end, view, to + 1)
        out[to++] = Byte.quote
      } else if (style === Style.string) to = putString(source, start, end, out, view, to)
      else to = putOther(source, start, end, out, view, to)
    }
    out[to++] = Byte.closeObject
    if (!inArray) out[to++] = Byte.lf
  }
  return to
}

function copy(source: DataView, start: number, end: number, target: DataView, at: number): number {
  for (let p = start, to = at; p < end; p = (p + 8) | 0, to = (to + 8) | 0) {
    target.setInt32(to, source.getInt32(p, true), true)
    target.setInt32((to + 4) | 0, source.getInt32((p + 4) | 0, true), true)
  }
  return (at + end - start) | 0
}

function putOther(source: Source, start: number, end: number, out: Uint8Array, view: DataView, at: number): number {
  const { style, bytes } = source
  if (style === Style.number && numberEnd(bytes, start, end) === end) return copy(source.view, start, end, view, at)
  if (style === Style.json) return compact(bytes, start, end, out, at)
  if (style === Style.boolean && isBoolean(source, start, end)) return copyLowered(source, start, end, out, at)
  const to = putString(source, start, end, out, view, at)
  if (style === Style.timestamp && end - start > 15) joinDateAndTime(out, at + 1)
  return to
}

function putString(source: Source, start: number, end: number, out: Uint8Array, target: DataView, at: number): number {
  const { view } = source
  out[at] = Byte.quote
  // How far the copy lies from the original, which each escape adds to.
  let shift = (at + 1 - start) | 0
  for (let p = start; p < end; ) {
    const word = view.getInt32(p, true)
    target.setInt32((p + shift) | 0, word, true)
    const found = specialBytes(word)
    if (found === 0) {
      p = (p + 4) | 0
      continue
    }
    p += firstByteOf(found) + 1
    if (p <= end) shift = putEscape(view.getUint8(p - 1), out, p - 1 + shift) - p
  }
  out[end + shift] = Byte.quote
  return end + shift + 1
}

const ESCAPES = Array.from({ length: Byte.backslash + 1 }, (_, byte) =>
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
    ? word === Word.true
    : end - start === 5 && word === Word.fals && (bytes[start + 4] | 0x20) === 0x65
}

function copyLowered({ bytes }: Source, start: number, end: number, out: Uint8Array, at: number): number {
  for (let p = start; p < end; p++) out[at + p - start] = bytes[p] | 0x20
  return at + end - start
}

/** `2024-03-01 10:00` becomes ISO 8601's `2024-03-01T10:00`. */
function joinDateAndTime(out: Uint8Array, at: number): void {
  if (out[at + 10] === Byte.space && out[at + 4] === 0x2d && out[at + 7] === 0x2d && out[at + 13] === 0x3a)
    out[at + 10] = 0x54
}
