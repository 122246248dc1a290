import { writeBytes } from '@etl/columns'
import type { Source, Style } from './encode-cells.js'

const TAB = 0x09
const LF = 0x0a
const CR = 0x0d
const SPACE = 0x20

export interface Rows {
  readonly sources: readonly Source[]
  readonly length: number
  /** For each row that would be mistaken for something else, 1: all its values are quoted. */
  readonly guarded: Uint8Array
  /** The column in which a row of nulls has `""`, or -1 if it starts with a space instead. */
  readonly nullMark: number
}

/** Writes the rows, each with its line end, into a buffer of their own. */
export function encodeRows(rows: Rows, style: Style): Uint8Array {
  const { sources, length } = rows
  const perCell = 3 + style.nullText.length
  const most = sources.reduce((sum, source) => sum + source.most + length * perCell, length * 2)
  return writeBytes(most, (out) => writeRows(rows, style, out))
}

function writeRows(rows: Rows, style: Style, out: DataView): number {
  const { sources, length, guarded } = rows
  const { delimiter, crlf } = style
  const hasNullText = style.nullText.length > 0
  let to = 0
  for (let row = 0; row < length; row++) {
    const start = to
    for (let column = 0; column < sources.length; column++) {
      const source = sources[column]
      if (!isNull(source, row)) to = source.write(out, to, row) | 0
      else if (hasNullText) to = writeNull(style, out, to)
      out.setUint8(to, delimiter)
      to = (to + 1) | 0
    }
    to--
    if (guarded[row] === 1 || isBlank(out, start, to, delimiter)) to = writeGuarded(rows, row, style, out, start) | 0
    if (crlf) out.setUint8(to++, CR)
    out.setUint8(to++, LF)
  }
  return to
}

function isNull({ validity }: Source, row: number): boolean {
  return validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0
}

function writeNull({ nullText }: Style, out: DataView, to: number): number {
  for (let at = 0; at < nullText.length; at++) out.setUint8(to + at, nullText[at])
  return to + nullText.length
}

function isBlank(out: DataView, start: number, end: number, delimiter: number): boolean {
  for (let p = start; p < end; p++) {
    const byte = out.getUint8(p)
    if (byte !== delimiter && byte !== SPACE && byte !== TAB) return false
  }
  return true
}

/** Writes a row so that no reader skips it: its values in quotes, or a mark if it has none. */
function writeGuarded({ sources, nullMark }: Rows, row: number, style: Style, out: DataView, start: number): number {
  const empty = sources.every((source) => isNull(source, row))
  // In a file of one column, a blank line is a null.
  if (empty && sources.length === 1) return writeNull(style, out, start)
  let to = start
  if (empty && nullMark < 0) out.setUint8(to++, SPACE)
  for (const [column, source] of sources.entries()) {
    if (!isNull(source, row)) to = source.writeQuoted(out, to, row)
    else if (empty && column === nullMark) {
      out.setUint8(to++, style.quote)
      out.setUint8(to++, style.quote)
    } else to = writeNull(style, out, to)
    out.setUint8(to++, style.delimiter)
  }
  return to - 1
}
