import { type TextColumn, viewOf } from '@etl/columns'
import { bufferOf, startsWith } from '../records/dialect.js'

const LF = 0x0a
const CR = 0x0d
const SPACE = 0x20
const ONES = 0x01010101
const HIGHS = 0x80808080 | 0
/** Cells are copied in steps of this many bytes, which may run past their end. */
const STEP = 16
/** Above this, one native copy beats a loop. */
const LONG = 128

/** How rows are written, as bytes. */
export interface Style {
  readonly delimiter: number
  readonly quote: number
  readonly escape: number
  readonly crlf: boolean
  readonly nullText: Uint8Array
  readonly quoteAll: boolean
}

/** A column of text, ready to be copied. */
export interface Source {
  readonly values: Uint8Array
  /** Reaches `STEP` bytes past the last cell. */
  readonly view: DataView
  readonly offsets: Int32Array
  readonly validity: Uint8Array | undefined
  /** Some cell may need quotes. */
  readonly risky: boolean
}

export interface Rows {
  readonly sources: readonly Source[]
  readonly length: number
  /** For each row that would be mistaken for something else, 1: all its values are quoted. */
  readonly guarded: Uint8Array
  /** The column in which a row of nulls has `""`, or -1 if it starts with a space instead. */
  readonly nullMark: number
}

export function sourceOf({ values, offsets, validity }: TextColumn, length: number, style: Style): Source {
  const size = offsets[length]
  const text = bufferOf(values).subarray(0, size)
  const marks = [style.delimiter, style.quote, LF, CR]
  const risky = style.quoteAll || style.nullText.length > 0 || marks.some((mark) => text.includes(mark))
  const roomy = values.byteOffset + size + STEP <= values.buffer.byteLength
  const { buffer, byteOffset } = roomy ? values : Buffer.concat([text], size + STEP)
  return { values, view: new DataView(buffer, byteOffset, size + STEP), offsets, validity, risky }
}

/** Writes the rows, each with its line end, into a buffer of their own. */
export function encodeRows(rows: Rows, style: Style): Uint8Array {
  const { sources, length } = rows
  const perCell = 3 + style.nullText.length
  const size = sources.reduce((sum, { offsets }) => sum + offsets[length] * 2 + length * perCell, length * 2 + STEP)
  // What lies past the written bytes is never touched, so it takes no memory.
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(size).buffer)
  return bytes.subarray(0, writeRows(rows, style, bytes, viewOf(bytes)))
}

function writeRows(rows: Rows, style: Style, bytes: Uint8Array, view: DataView): number {
  const { sources, length, guarded } = rows
  const { delimiter, crlf } = style
  const hasNullText = style.nullText.length > 0
  let to = 0
  for (let row = 0; row < length; row++) {
    const start = to
    for (let column = 0; column < sources.length; column++) {
      const source = sources[column]
      const { offsets, validity } = source
      let p = offsets[row]
      const end = offsets[row + 1]
      if (validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0) {
        if (hasNullText) to = writeNull(style, bytes, to)
      } else if (p === end || (source.risky && needsQuotes(source, p, end, style))) {
        to = writeQuoted(source, p, end, style, bytes, view, to)
      } else if (end - p > LONG) {
        bytes.set(source.values.subarray(p, end), to)
        to += end - p
      } else {
        const from = source.view
        const stop = (to + end - p) | 0
        do {
          // Eight bytes of UTF-8 are never a NaN, the one float whose bits may change.
          view.setFloat64(to, from.getFloat64(p, true), true)
          view.setFloat64((to + 8) | 0, from.getFloat64((p + 8) | 0, true), true)
          p = (p + STEP) | 0
          to = (to + STEP) | 0
        } while (p < end)
        to = stop
      }
      bytes[to] = delimiter
      to = (to + 1) | 0
    }
    to--
    const first = bytes[start]
    if (guarded[row] === 1 || ((first <= SPACE || first === delimiter) && isBlank(bytes, start, to, delimiter))) {
      to = writeGuarded(rows, row, style, bytes, view, start)
    }
    if (crlf) bytes[to++] = CR
    bytes[to++] = LF
  }
  return to
}

function needsQuotes({ values, view }: Source, start: number, end: number, style: Style): boolean {
  const { delimiter, quote, nullText } = style
  if (style.quoteAll || (end - start === nullText.length && startsWith(values, start, nullText))) return true
  const delimiters = Math.imul(delimiter, ONES)
  const quotes = Math.imul(quote, ONES)
  for (let p = start; p < end; p += 4) {
    const word = view.getInt32(p, true)
    const a = word ^ delimiters
    const b = word ^ quotes
    if (((((a - ONES) & ~a) | ((b - ONES) & ~b) | ((word - 0x0e0e0e0e) & ~word)) & HIGHS) === 0) continue
    for (let at = p; at < p + 4 && at < end; at++) {
      const byte = values[at]
      if (byte === delimiter || byte === quote || byte === LF || byte === CR) return true
    }
  }
  return false
}

function writeQuoted(
  { values, view: from }: Source,
  start: number,
  end: number,
  { quote, escape: escapeByte }: Style,
  bytes: Uint8Array,
  view: DataView,
  offset: number,
): number {
  const quotes = Math.imul(quote, ONES)
  const escapes = Math.imul(escapeByte, ONES)
  let to = offset
  bytes[to++] = quote
  for (let p = start; p < end; ) {
    const word = from.getInt32(p, true)
    const a = word ^ quotes
    const b = word ^ escapes
    if (p + 4 <= end && ((((a - ONES) & ~a) | ((b - ONES) & ~b)) & HIGHS) === 0) {
      view.setInt32(to, word, true)
      p += 4
      to += 4
      continue
    }
    const byte = values[p++]
    if (byte === quote || byte === escapeByte) bytes[to++] = escapeByte
    bytes[to++] = byte
  }
  bytes[to++] = quote
  return to
}

function writeNull({ nullText }: Style, bytes: Uint8Array, to: number): number {
  for (let at = 0; at < nullText.length; at++) bytes[to + at] = nullText[at]
  return to + nullText.length
}

function isBlank(bytes: Uint8Array, start: number, end: number, delimiter: number): boolean {
  for (let p = start; p < end; p++) if (bytes[p] !== delimiter && bytes[p] !== SPACE && bytes[p] !== 0x09) return false
  return true
}

/** Writes a row so that no reader skips it: its values in quotes, or a mark if it has none. */
function writeGuarded(rows: Rows, row: number, style: Style, bytes: Uint8Array, view: DataView, start: number): number {
  const isNull = ({ validity }: Source): boolean => validity !== undefined && !(validity[row >> 3] & (1 << (row & 7)))
  const { sources, nullMark } = rows
  const empty = sources.every(isNull)
  // In a file of one column, a blank line is a null.
  if (empty && sources.length === 1) return writeNull(style, bytes, start)
  let to = start
  if (empty && nullMark < 0) bytes[to++] = SPACE
  for (const [column, source] of sources.entries()) {
    if (!isNull(source)) to = writeQuoted(source, source.offsets[row], source.offsets[row + 1], style, bytes, view, to)
    else if (empty && column === nullMark) to = writeQuoted(source, 0, 0, style, bytes, view, to)
    else to = writeNull(style, bytes, to)
    bytes[to++] = style.delimiter
  }
  return to - 1
}
