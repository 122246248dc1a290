import { type CellWriter, cellWriter, copyText, roomyView, type TextColumn, WIDEST_CELL } from '@etl/columns'
import type { Column, DataType } from '@etl/plugin-api'
import { bufferOf, startsWith } from '../records/dialect.js'

const LF = 0x0a
const CR = 0x0d
const ONES = 0x01010101
const HIGHS = 0x80808080 | 0

/** How rows are written, as bytes. */
export interface Style {
  readonly delimiter: number
  readonly quote: number
  readonly escape: number
  readonly crlf: boolean
  readonly nullText: Uint8Array
  readonly quoteAll: boolean
}

/** A column, ready to be written. */
export interface Source {
  readonly validity: Uint8Array | undefined
  /** Its values take no more bytes than this, apart from the quotes around them. */
  readonly most: number
  /** With quotes only where the value needs them. */
  readonly write: CellWriter
  readonly writeQuoted: CellWriter
}

/** Whether numbers, moments and the like never need quotes or escapes. */
export function leavesValuesBare({ delimiter, quote, escape: escapeByte, nullText, quoteAll }: Style): boolean {
  return !quoteAll && nullText.length === 0 && !/[-+.:]/.test(String.fromCharCode(delimiter, quote, escapeByte))
}

/** For a fixed-width type, in a style that leaves its values bare. */
export function bareSource(type: DataType, column: Column, length: number, { quote }: Style): Source {
  const write = cellWriter(type, column)
  const writeQuoted: CellWriter = (out, at, row) => {
    const end = write(out, at + 1, row)
    out.setUint8(at, quote)
    out.setUint8(end, quote)
    return end + 1
  }
  return { validity: column.validity, most: length * WIDEST_CELL, write, writeQuoted }
}

export function textSource({ values, offsets, validity }: TextColumn, length: number, style: Style): Source {
  const { delimiter, quote, nullText } = style
  const size = offsets[length]
  const view = roomyView(values, size)
  const writeQuoted: CellWriter = (out, at, row) =>
    enclose(view, offsets[row], offsets[row], offsets[row + 1], style, out, at)
  const writePlain: CellWriter = (out, at, row) => {
    const start = offsets[row]
    const end = offsets[(row + 1) | 0]
    return start === end ? writeQuoted(out, at, row) : copyText(view, start, end, out, at)
  }
  const writeChecked: CellWriter = (out, at, row) => {
    const start = offsets[row]
    const end = offsets[(row + 1) | 0]
    const mark = firstMark(view, start, end, delimiter, quote)
    if (mark < end) return enclose(view, start, style.escape === quote ? mark : start, end, style, out, at)
    if (end - start === nullText.length && startsWith(values, start, nullText)) return writeQuoted(out, at, row)
    return writePlain(out, at, row)
  }
  const text = bufferOf(values).subarray(0, size)
  const risky = nullText.length > 0 || [delimiter, quote, LF, CR].some((mark) => text.includes(mark))
  const write = style.quoteAll ? writeQuoted : risky ? writeChecked : writePlain
  return { validity, most: size * 2, write, writeQuoted }
}

/** Where the first byte that calls for quotes is. Without one, the end or beyond. */
function firstMark(view: DataView, start: number, end: number, delimiter: number, quote: number): number {
  const delimiters = Math.imul(delimiter, ONES)
  const quotes = Math.imul(quote, ONES)
  let p = start
  while (p < end) {
    const word = view.getInt32(p, true)
    const found = (((word ^ delimiters) - ONES) | ((word ^ quotes) - ONES) | (word - 0x0e0e0e0e)) & ~word & HIGHS
    if (found === 0) {
      p = (p + 4) | 0
      continue
    }
    p = (p + firstByteOf(found)) | 0
    const byte = view.getUint8(p)
    if (byte === delimiter || byte === quote || byte === LF || byte === CR) break
    p = (p + 1) | 0
  }
  return p
}

/** Writes text in quotes. Before `clean`, it is known to need no escapes. */
function enclose(
  view: DataView,
  start: number,
  clean: number,
  end: number,
  style: Style,
  out: DataView,
  at: number,
): number {
  const { quote, escape: escapeByte } = style
  const quotes = Math.imul(quote, ONES)
  const escapes = Math.imul(escapeByte, ONES)
  out.setUint8(at, quote)
  // How far the copy lies from the original, which each escape adds to.
  let shift = (copyText(view, start, clean, out, (at + 1) | 0) - clean) | 0
  for (let p = clean; p < end; ) {
    const word = view.getInt32(p, true)
    out.setInt32((p + shift) | 0, word, true)
    const found = (((word ^ quotes) - ONES) | ((word ^ escapes) - ONES)) & ~word & HIGHS
    if (found === 0) {
      p = (p + 4) | 0
      continue
    }
    p = (p + firstByteOf(found)) | 0
    if (p >= end) break
    out.setUint16((p + shift) | 0, escapeByte | (view.getUint8(p) << 8), true)
    shift = (shift + 1) | 0
    p = (p + 1) | 0
  }
  out.setUint8((end + shift) | 0, quote)
  return (end + shift + 1) | 0
}

function firstByteOf(bits: number): number {
  return (31 - Math.clz32(bits & ((0 - bits) | 0))) >> 3
}
