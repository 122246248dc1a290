import { firstDifference, show } from './compare.js'

const isBlank = (cell) => String(cell ?? '').trim() === ''
const squeezed = (text) => String(text).replace(/\s+/g, ' ').trim()

/**
 * Describes how a table differs from its answer. Blank rows, and last columns without name or value, do not count.
 * With `plain`, a cell may instead be the file's own text, letter for letter.
 */
export function differenceFrom(table, { grid, header, plain = [] }) {
  const withoutBlanks = (lines) => lines.filter((line) => !line.every(isBlank))
  const lines = withoutBlanks(grid)
  const width = Math.max(table.fields.length, ...lines.map((line) => line.findLastIndex((cell) => !isBlank(cell)) + 1))
  const padded = lines.map((line) => Array.from({ length: width }, (_, at) => line[at] ?? ''))
  const rows = withoutBlanks(table.rows)
  const named = header ?? padded.length > rows.length
  const [names = [], ...expected] = named ? padded : [[], ...padded]
  const [ownNames = [], ...own] = named ? withoutBlanks(plain) : [[], ...withoutBlanks(plain)]
  if (names.length > table.fields.length) return `${table.fields.length} columns where ${names.length} are expected`
  const at = names.findIndex((name, index) => {
    const ours = table.fields[index].name
    return !nameAgrees(ours, name, names) && squeezed(ours) !== squeezed(ownNames[index] ?? '')
  })
  if (at >= 0) return `column ${at + 1} is named ${show(table.fields[at].name)}, not ${show(names[at])}`
  const agrees = (cell, answer, field, row, column) =>
    cellAgrees(cell, String(answer), field) || cell === own[row]?.[column]
  return firstDifference({ ...table, rows }, expected, agrees)
}

/** A blank name may become any, and a repeated one may gain a suffix. */
function nameAgrees(ours, name, names) {
  const repeated = names.filter((other) => squeezed(other) === squeezed(name)).length > 1
  return isBlank(name) || squeezed(ours) === squeezed(name) || (repeated && squeezed(ours).startsWith(squeezed(name)))
}

/** Text must be the same text. A typed value must be one that the answer's text can stand for. */
function cellAgrees(cell, answer, { type, spelling }) {
  if (cell === null) return isBlank(answer)
  const text = answer.trim()
  switch (type.kind) {
    case 'string':
      return cell === answer
    case 'boolean':
      return cell === text.toLowerCase()
    case 'date':
    case 'time':
    case 'timestamp':
      return momentAgrees(cell, text)
    case 'int32':
    case 'int64':
    case 'decimal':
    case 'float32':
    case 'float64': {
      const plain = text.replaceAll(spelling?.thousands ?? '', '').replace(spelling?.decimal ?? '.', '.')
      return [text, plain].some((form) => numberAgrees(cell, form, type.kind.startsWith('float')))
    }
    default:
      return cell === text
  }
}

function numberAgrees(cell, text, float) {
  if (float) return text !== '' && Object.is(Number(cell), Number(text.replace(/inf(inity)?/i, 'Infinity')))
  const digits = (number) =>
    number
      .replace(/^\+/, '')
      .replace(/(\.\d*?)0+$/, '$1')
      .replace(/\.$/, '')
      .replace(/^(-?)\./, '$10.')
  return digits(cell) === digits(text)
}

/** The same instant, or else the same numbers in any order, as the answer does not say which is the day. */
function momentAgrees(cell, text) {
  if (cell.endsWith('Z')) return Date.parse(cell) === Date.parse(text)
  const months = 'janfebmaraprmayjunjulaugsepoctnovdec'
  const numbers = (moment) =>
    moment
      .replace(/(:\d\d\.\d*?)0+\b/, '$1')
      .replace(/[a-z]{3,}/gi, (word) => ` ${months.indexOf(word.slice(0, 3).toLowerCase()) / 3 + 1} `)
      .match(/\d+/g)
      ?.map(Number)
      .filter(Boolean)
      .sort()
      .join()
  return numbers(cell) === numbers(text)
}
