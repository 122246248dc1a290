import { existsSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { parse } from 'csv-parse/sync'

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))
const readCsv = (path, options) => parse(readFileSync(path), { bom: true, relax_column_count: true, ...options })

/**
 * What lies beside a CSV file, or undefined. `grid` is its lines; `header` says whether the first holds names, if the
 * answer knows; `options` are the dialect's, under our names; `typed` is the cells as they stand in the file, for
 * answers whose values follow from formats that only a metadata file declares.
 */
export function answerFor(path) {
  const stem = path.replace(/\.[^.]+$/, '')
  if (existsSync(`${stem}.clean.csv`)) {
    const parameters = existsSync(`${stem}.parameters.json`) ? readJson(`${stem}.parameters.json`) : undefined
    const header = parameters && Number(parameters.header_lines) > 0
    return { grid: readCsv(`${stem}.clean.csv`), header, options: parameters && optionsOf(parameters) }
  }
  if (!existsSync(`${stem}.json`)) return undefined
  const answer = readJson(`${stem}.json`)
  if (answer.tables) {
    const [names, ...typed] = readCsv(path)
    const objects = answer.tables[0].row.map(({ describes }) => describes[0])
    const grid = [names, ...objects.map((object) => names.map((name) => object[name] ?? ''))]
    return { grid, header: true, typed: existsSync(`${stem}-metadata.json`) ? typed : undefined }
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
