import { EtlError } from '@etl/plugin-api'
import { CR, isLineEnd, LF, type Syntax } from '../records/dialect.js'
import { parseRecords } from '../records/parse-records.js'
import { blankLineEnd, isNullRow, lastRecordEnd } from '../records/spans.js'
import { isQuotedOnPurpose } from './find-header.js'
import type { Layout } from './find-layout.js'
import { endsInFootnote, isRemark, isTotalsRow, TAIL_ROWS, type Texts } from './row-shapes.js'

/** Where the line starts whose text ends at `end`. */
function lineStart(bytes: Uint8Array, end: number): number {
  let p = end
  while (p > 0 && !isLineEnd(bytes[p - 1])) p--
  return p
}

/** Where the text of the line above ends. */
function endAbove(bytes: Uint8Array, start: number): number {
  return Math.max(0, start - (bytes[start - 1] === LF && bytes[start - 2] === CR ? 2 : 1))
}

interface Trimmed {
  /** Where the text of the last row ends. */
  readonly end: number
  readonly blanks: number
  /** The lines of the footer that were not there to skip. */
  readonly missing: number
}

/** Leaves out the blank lines that end a file, and `count` lines above them. */
export function trimFooter(bytes: Uint8Array, count: number, width: number, syntax: Syntax): Trimmed {
  let end = isLineEnd(bytes[bytes.length - 1]) ? endAbove(bytes, bytes.length) : bytes.length
  let blanks = 0
  let missing = count
  while (end > 0) {
    const start = lineStart(bytes, end)
    const blank = blankLineEnd(bytes, start, syntax) >= 0 && !isNullRow(bytes, start, end, width, syntax)
    if (blank && (missing === count || missing === 0)) blanks++
    else if (missing > 0) missing--
    else break
    end = endAbove(bytes, start)
  }
  return { end, blanks, missing }
}

/** The longest last line that is worth a look. */
const LONGEST_LINE = 64 * 1024

/** Throws if the rows end in totals or notes. They may as well be data, so neither loading nor dropping them is safe. */
export function checkFooter(bytes: Uint8Array, lastLine: number, path: string, layout: Layout, syntax: Syntax): void {
  const start = lineStart(bytes, bytes.length)
  if (start === 0 || layout.shape.most < 2 || bytes.length - start > LONGEST_LINE) return
  if (!mayBeFooter(bytes.subarray(start), layout)) return
  let from = start
  for (let n = 1; n < TAIL_ROWS && from > 0; n++) from = lineStart(bytes, endAbove(bytes, from))
  const tail = { path, bytes, offset: lastRecordEnd(bytes, from, syntax), line: 1 }
  const records = parseRecords(tail, Number.POSITIVE_INFINITY, syntax)
  const rows: Texts[] = records.map(({ cells }) => cells.map(({ text }) => text.trim()))
  const last = records.length - 1
  const fail = (at: number, what: string): never => {
    const count = records[last].nextLine - records[at].line
    throw new EtlError({
      code: 'data.unclear_layout',
      reason: `the file ends in what looks like ${what}, not data`,
      place: { source: path, line: lastLine - count + 1 },
      hint: `Set skip_footer: ${count} to leave that out, or skip_footer: 0 to load it.`,
    })
  }
  const onPurpose = (at: number): boolean => isQuotedOnPurpose(records[at], { cells: layout.firstRow })
  const lastData = rows.findLastIndex((row, at) => records[at].kind === 'cells' && !isRemark(row))
  const remark = records.findIndex(({ kind }, at) => at > lastData && kind === 'cells')
  const blank =
    records[lastData + 1]?.kind === 'blank' &&
    !isNullRow(bytes, records[lastData + 1].start, records[lastData + 1].end, layout.shape.width, syntax)
  // Remarks that are too short for the table are refused as rows.
  const wide = remark >= 0 && lastData >= 0 && rows[remark].length >= layout.shape.least
  const hasNotes = wide && ((blank && layout.shape.most > 2) || (endsInFootnote(rows) && !onPurpose(last)))
  const end = hasNotes ? lastData : last
  if (isTotalsRow(rows[end]) && rows.filter(isTotalsRow).length === 1 && !onPurpose(end)) fail(end, 'a row of totals')
  if (hasNotes) fail(remark, 'notes')
}

/** A quick look, so that most files are spared the parser. */
function mayBeFooter(line: Uint8Array, { dialect, shape }: Layout): boolean {
  const cells = new TextDecoder().decode(line).split(dialect.delimiter)
  const texts = cells.map((text) => text.replaceAll(dialect.quote, '').trim())
  return isTotalsRow(texts) || !texts.slice(-Math.max(1, shape.least - 1)).some(Boolean)
}
