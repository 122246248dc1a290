import { isUtf8 } from 'node:buffer'
import { countLines } from '@etl/columns'
import { EtlError } from '@etl/plugin-api'
import { parse } from 'csv-parse/sync'
import { afterLineEnd, type Syntax, startsWith } from './dialect.js'
import { type Flaw, MAX_COLUMNS } from './flaws.js'
import { blankLineEnd, spanAt } from './spans.js'

export interface Cell {
  readonly text: string
  readonly quoted: boolean
}

export interface CsvRecord {
  readonly start: number
  /** Before its line end. */
  readonly end: number
  /** Where the next record starts. */
  readonly next: number
  readonly line: number
  readonly nextLine: number
  readonly kind: 'cells' | 'blank' | 'comment'
  /** None, if a flaw keeps the record from being read. */
  cells: readonly Cell[]
  flaw?: Flaw
}

export interface Stretch {
  readonly path: string
  readonly bytes: Uint8Array
  readonly offset: number
  readonly line: number
}

const NEWLINE = Buffer.from('\n')

/** Reads up to `count` records the general way, through csv-parse, which defines what a file means. */
export function parseRecords(stretch: Stretch, count: number, syntax: Syntax): CsvRecord[] {
  const { bytes } = stretch
  const records: CsvRecord[] = []
  const readable: CsvRecord[] = []
  const input: Uint8Array[] = []
  for (let { offset: start, line } = stretch; start < bytes.length && records.length < count; ) {
    const { end, flaw, strays = [] } = spanAt(bytes, start, syntax)
    const text = bytes.subarray(start, end)
    const next = Math.min(afterLineEnd(bytes, end), bytes.length)
    const nextLine = line + countLines(text) + 1
    const record: CsvRecord = { start, end, next, line, nextLine, kind: kindAt(bytes, start, syntax), cells: [] }
    if (flaw) record.flaw = flaw
    else if (record.kind === 'cells' && hasTooManyFields(text, syntax)) record.flaw = 'too_many_columns'
    else if (record.kind === 'cells') {
      readable.push(record)
      for (const [at, stray] of strays.entries())
        input.push(bytes.subarray(strays[at - 1] ?? start, stray), Uint8Array.of(syntax.escape))
      input.push(bytes.subarray(strays.at(-1) ?? start, end), NEWLINE)
    }
    if (record.kind === 'cells' && !isUtf8(text)) record.flaw ??= 'bad_encoding'
    records.push(record)
    start = next
    line = nextLine
  }
  const rows = parseCells(Buffer.concat(input), stretch.path, readable, syntax)
  for (const [at, record] of readable.entries()) record.cells = rows[at]
  return records
}

function kindAt(bytes: Uint8Array, start: number, syntax: Syntax): CsvRecord['kind'] {
  if (startsWith(bytes, start, syntax.comment)) return 'comment'
  return blankLineEnd(bytes, start, syntax) < 0 ? 'cells' : 'blank'
}

/** Keeps a line of millions of delimiters from becoming millions of objects. */
function hasTooManyFields(text: Uint8Array, { delimiter, quote }: Syntax): boolean {
  if (text.length < MAX_COLUMNS) return false
  let fields = 1
  let quoted = false
  for (let p = 0; p < text.length; p++) {
    if (text[p] === quote) quoted = !quoted
    else if (!quoted && text[p] === delimiter[0] && startsWith(text, p, delimiter)) fields++
  }
  return fields > MAX_COLUMNS
}

function parseCells(input: Buffer, path: string, records: readonly CsvRecord[], { dialect }: Syntax): Cell[][] {
  if (records.length === 0) return []
  const { delimiter, quote, padded, trim } = dialect
  const rows: Cell[][] = []
  let cells: Cell[] = []
  const fail = (reason: string): EtlError => {
    const place = { source: path, line: records[Math.min(rows.length, records.length - 1)].line }
    return new EtlError({ code: 'data.bad_csv', reason, place, hint: 'Fix its quotes, or set quote, escape or trim.' })
  }
  try {
    parse(input, {
      delimiter: padded ? [`${delimiter} `, delimiter] : delimiter,
      quote: quote || false,
      escape: dialect.escape,
      record_delimiter: '\n',
      relax_quotes: true,
      relax_column_count: true,
      trim,
      cast: (text, { quoting, index }) => {
        if (index >= MAX_COLUMNS) throw new Error(`the record has more than ${MAX_COLUMNS} fields`)
        return cells.push({ text, quoted: quoting })
      },
      on_record: () => {
        rows.push(cells)
        cells = []
        return null
      },
    })
  } catch (error) {
    throw fail((error as Error).message.replace(/ at line \d+/, ''))
  }
  if (rows.length !== records.length) throw fail('an unusual space leaves it unclear where the record ends')
  return rows
}
