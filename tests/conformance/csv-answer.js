import { existsSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { parse } from 'csv-parse/sync'

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))
const readCsv = (path, options) => parse(readFileSync(path), { bom: true, relax_column_count: true, ...options })

/**
 * What lies beside a CSV file, or undefined. `grid` is the answer's lines, and `header` says whether the first holds
 * names, if that is known. `options` are the dialect's, under our names. `plain` is the same grid by csv-parse, for
 * answers that are more than a reading of the file: cleaned by hand, or converted by formats in a metadata file.
 */
export function answerFor(path) {
  const stem = path.replace(/\.[^.]+$/, '')
  if (existsSync(`${stem}.clean.csv`)) {
    const grid = readCsv(`${stem}.clean.csv`)
    if (!existsSync(`${stem}.parameters.json`)) return { grid }
    const options = optionsOf(readJson(`${stem}.parameters.json`))
    const madeUpNames = options.header === 0 && grid[0]?.every((name) => /^ *col_\d+$/.test(name))
    const records = plainRecords(path, options)
    // The parameters count blank rows within a header, and our option does not.
    const head = records.slice(0, options.header).filter((record) => record.some(Boolean))
    return {
      grid: grid.slice(madeUpNames ? 1 : 0),
      header: options.header > 0,
      options: { ...options, header: head.length || options.header },
      plain: head.length > 0 ? [joinNames(head), ...records.slice(options.header)] : records,
    }
  }
  if (!existsSync(`${stem}.json`)) return undefined
  const answer = readJson(`${stem}.json`)
  if (answer.tables) {
    const plain = readCsv(path)
    const [names] = plain
    const objects = answer.tables[0].row.map(({ describes }) => describes[0])
    const grid = [names, ...objects.map((object) => names.map((name) => object[name] ?? ''))]
    return { grid, header: true, plain: existsSync(`${stem}-metadata.json`) ? plain : undefined }
  }
  if (answer.every(Array.isArray)) return { grid: answer }
  const names = Object.keys(answer[0])
  return { grid: [names, ...answer.map((object) => names.map((name) => object[name]))], header: true }
}

function optionsOf({ delimiter, quotechar, escapechar, header_lines, preamble_lines, footnote_lines }) {
  return {
    delimiter,
    quote: quotechar,
    escape: escapechar || undefined,
    header: Number(header_lines),
    skip_rows: Number(preamble_lines),
    skip_footer: Number(footnote_lines),
  }
}

/** The file's records from the start of its table on. None if csv-parse refuses it: then only the answer will do. */
function plainRecords(path, { delimiter, quote, escape: escapeMark, skip_rows }) {
  const dialect = { delimiter: delimiter || ',', quote: quote || false, escape: escapeMark ?? (quote || '"') }
  try {
    return readCsv(path, { ...dialect, relax_quotes: true }).slice(skip_rows)
  } catch {
    return []
  }
}

/** In the upper rows of a header, a cell spans the empty ones to its right. */
function joinNames(rows) {
  const cellAt = (row, at) => (row === rows.at(-1) ? row[at] : row.slice(0, at + 1).findLast(Boolean))
  return rows[0].map((_, at) => rows.map((row) => cellAt(row, at)).join(' '))
}

/** Files named `bad-*` are those that a strict reader rejects. */
export const isInvalid = (path) => basename(path).startsWith('bad-')

/** The only reading of an invalid file that loses nothing: stray quotes stay as text. Undefined if there is none. */
export function lenientAnswerFor(path) {
  try {
    return { grid: readCsv(path, { relax_quotes: true, relax_column_count: false }) }
  } catch {
    return undefined
  }
}
