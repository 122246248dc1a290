import type { ReaderConfig } from '../config.js'
import { delimiterOfPath } from '../extensions.js'
import { bufferOf, type Dialect, SPACE, syntaxOf } from '../records/dialect.js'
import { type CsvRecord, parseRecords, type Stretch } from '../records/parse-records.js'
import { endOfRecords } from '../records/spans.js'

/** When two fit equally, the earlier wins: values hold commas far more often than the others. */
const DELIMITERS = ['\t', ';', '|', ',']

export interface Sample {
  readonly dialect: Dialect
  readonly records: readonly CsvRecord[]
  /** The usual number of fields. */
  readonly width: number
  /** How many records have that many. */
  readonly score: number
}

export interface SampleRequest extends Stretch {
  /** The bytes reach the end of the file. */
  readonly whole: boolean
  readonly count: number
}

/** Reads the first records in the dialect that makes the most regular table of them. */
export function findDialect(request: SampleRequest, config: ReaderConfig): Sample {
  const quote = config.quote ?? '"'
  const base: Dialect = {
    delimiter: config.delimiter ?? delimiterOfPath(request.path) ?? ',',
    quote,
    escape: config.escape ?? quote,
    padded: false,
    trim: config.trim,
    strictQuotes: config.strict_quotes,
    comment: config.comment,
  }
  const rest = request.bytes.subarray(request.offset)
  const text = bufferOf(rest).subarray(0, endOfRecords(rest, request.count, syntaxOf(base)))
  const others = config.delimiter ? [] : DELIMITERS.filter((other) => other !== base.delimiter && text.includes(other))
  const [usual, ...rivals] = [base.delimiter, ...others].map((delimiter) =>
    refine(sampleIn(request, { ...base, delimiter }), request, config, text),
  )
  return rivals.reduce((best, rival) => (beats(rival, best, usual) ? rival : best), usual)
}

function beats(rival: Sample, best: Sample, usual: Sample): boolean {
  if (rival.score !== best.score || rival.score === 0) return rival.score > best.score
  return best === usual && best.dialect.delimiter === ',' && best.width < rival.width * 2 + 1
}

/** Tries the less usual ways to quote and pad, where the text suggests one. */
function refine(plain: Sample, request: SampleRequest, config: ReaderConfig, text: Buffer): Sample {
  let best = plain
  const attempt = (change: Partial<Dialect>, winsTies: (sample: Sample) => boolean): void => {
    const sample = sampleIn(request, { ...best.dialect, ...change })
    if (sample.score > best.score || (sample.score === best.score && winsTies(sample))) best = sample
  }
  const { delimiter, quote } = plain.dialect
  if (!config.trim && text.includes(`${delimiter} `) && isPadded(plain, request)) attempt({ padded: true }, () => true)
  if (config.quote === undefined && text.includes(`'${delimiter}`) && !text.includes(`${delimiter}"`)) {
    const before = best
    attempt({ quote: "'", escape: config.escape ?? "'" }, (sample) =>
      sample.records[0].cells.every((cell) => cell.quoted),
    )
    if (countFlaws(best) > 0) best = before
  }
  if (config.escape === undefined && quote && countFlaws(best) > 0 && text.includes(`\\${quote}`)) {
    const flaws = countFlaws(best)
    attempt({ escape: '\\' }, (sample) => countFlaws(sample) < flaws)
  }
  return best
}

/** Whether a space follows every delimiter of the first row, and the first delimiter of each other. */
function isPadded({ records, width }: Sample, { bytes }: SampleRequest): boolean {
  const rows = records.filter(({ cells }) => cells.length >= Math.max(width, 2))
  const spaced = ({ text, quoted }: CsvRecord['cells'][number]): boolean => !quoted && (!text || text[0] === ' ')
  if (rows.length === 0 || bytes[rows[0].start] === SPACE) return false
  return rows[0].cells.slice(1).every(spaced) && rows.every(({ cells }) => spaced(cells[1]))
}

function countFlaws({ records }: Sample): number {
  return records.filter(({ flaw }) => flaw === 'text_after_quote' || flaw === 'unclosed_quote').length
}

function sampleIn(request: SampleRequest, dialect: Dialect): Sample {
  const records = parseRecords(request, request.count, syntaxOf(dialect))
  if (!request.whole && records.at(-1)?.next === request.bytes.length) records.pop()
  const widths = records.filter(({ kind }) => kind === 'cells').map(({ cells }) => cells.length)
  const counts = new Map<number, number>()
  for (const width of widths) if (width > 1) counts.set(width, (counts.get(width) ?? 0) + 1)
  const [width, score] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [1, 0])
  // A few values with the delimiter in them do not make a table of one column wider.
  const singles = widths.slice(widths.indexOf(width)).filter((other) => other === 1).length
  return widths[0] === 1 && singles >= score
    ? { dialect, records, width: 1, score: 0 }
    : { dialect, records, width, score }
}
