import { csv } from '@etl/connector-csv'
import { answerFor, isInvalid, lenientAnswerFor } from './csv-answer.js'
import { differenceFrom } from './csv-cells.js'
import { load } from './load.js'

/** A file may need several options, each named by the refusal that the ones before it lead to. */
const MOST_OPTIONS = 4
const OPTIONS = Object.keys(csv.components.find(({ kind }) => kind === 'reader').config.shape)
/** `skip_rows: 2`, `quote: ""`, or `encoding to the file's own, such as windows-1252`. */
const MENTION = new RegExp(`\\b(${OPTIONS.join('|')})\\b(?:(?:: |[^.:]*? such as )("[^"]*"|'[^']*'|[\\w-]+))?`, 'g')

export async function checkCsv(path) {
  const table = await load(path, { type: 'csv' })
  if (isInvalid(path)) return checkInvalid(path, table)
  const answer = answerFor(path)
  const outcome = await follow(path, answer, table, {})
  if (outcome.missed) return outcome
  const how = table.refusal ? 'with the options that its refusal names' : 'without options'
  return { passed: `${verdictOn(outcome.table, answer)}, ${how}`, options: table.refusal && outcome.options }
}

function verdictOn(table, answer) {
  if (!answer) return 'loads (no answer to compare)'
  const edited = differenceFrom(table, { ...answer, plain: undefined })
  return edited ? "gives its answer, but the file's own text where the answer changes it" : 'gives its answer'
}

function checkInvalid(path, table) {
  if (table.refusal) return { passed: 'invalid, and refused' }
  const answer = lenientAnswerFor(path)
  const difference = answer ? differenceFrom(table, answer) : 'it has no faithful reading'
  return difference
    ? { missed: `it is invalid, but was read: ${difference}` }
    : { passed: 'invalid, and read as typed' }
}

/** Does what a user would: tries each option that the refusal names, until the file gives its answer. */
async function follow(path, answer, table, options) {
  const tried = Object.keys(options).length > 0 ? `with ${JSON.stringify(options)}: ` : ''
  if (!table.refusal) {
    const difference = answer ? differenceFrom(table, answer) : damageIn(table)
    return difference ? { missed: tried + difference } : { options, table }
  }
  let firstMiss
  for (const [name, value] of Object.keys(options).length < MOST_OPTIONS ? suggestions(table.refusal, answer) : []) {
    if (name in options) continue
    // The answer counts its header rows from where it says that the table starts.
    const start = name === 'header' && value === answer?.options?.header && { skip_rows: answer.options.skip_rows }
    const next = { ...start, ...options, [name]: value }
    const outcome = await follow(path, answer, await load(path, { type: 'csv', ...next }), next)
    if (!outcome.missed) return outcome
    firstMiss ??= outcome
  }
  return firstMiss ?? { missed: `${tried}refused, and no option that it names helps: ${table.refusal.message}` }
}

/** Each named option with the value that the answer's parameters give it, and with the one in the hint. */
function suggestions({ hint = '' }, answer) {
  return [...hint.matchAll(MENTION)].flatMap(([, name, text]) =>
    [...new Set([answer?.options?.[name], text && optionValue(text)])]
      .filter((value) => value !== undefined)
      .map((value) => [name, value]),
  )
}

function optionValue(text) {
  if (/^["']/.test(text)) return text.slice(1, -1)
  return /^(true|false|\d+)$/.test(text) ? JSON.parse(text) : text
}

/** Without an answer, only the plainest faults show. */
function damageIn({ fields, rows }) {
  if (rows.length === 0) return 'no rows were read'
  const texts = [fields.map(({ name }) => name), ...rows].flat()
  return texts.some((text) => text?.includes('\ufffd') || text?.includes('\0')) ? 'its text was not decoded' : undefined
}
