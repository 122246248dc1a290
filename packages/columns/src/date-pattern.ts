import { EtlError } from '@etl/plugin-api'

export const MONTH_NAMES: readonly string[] =
  'january february march april may june july august september october november december'.split(' ')

/** The part that each pattern letter stands for. `Y` and `D` are what many people write for `y` and `d`. */
const PARTS: Readonly<Record<string, string>> = {
  y: 'year',
  Y: 'year',
  M: 'month',
  d: 'day',
  D: 'day',
  H: 'hour',
  h: 'clockHour',
  m: 'minute',
  s: 'second',
  S: 'fraction',
  a: 'half',
  X: 'zone',
  x: 'zone',
  Z: 'zone',
  E: 'weekday',
}

export const ZONE = String.raw`Z|UTC|GMT|[+-]\d\d(?::?\d\d(?::\d\d)?)?`

const compiled = new Map<string, RegExp>()

/** Turns a pattern such as `dd.MM.yyyy HH:mm` into an expression with a named group for each part. */
export function compileDatePattern(pattern: string): RegExp {
  const expression = compiled.get(pattern) ?? compile(pattern)
  compiled.set(pattern, expression)
  return expression
}

function compile(pattern: string): RegExp {
  const tokens = pattern.match(/'[^']*'|([A-Za-z])\1*|[\s\S]/g) ?? []
  const seen = new Set<string>()
  const pieces = tokens.map((token, at) => {
    if (!/^[A-SU-Za-z]/.test(token)) return escapeLiteral(token.replace(/^'(.*)'$/s, '$1') || "'")
    const part = PARTS[token[0]]
    if (!part) throw badPattern(pattern, `"${token}" stands for nothing`)
    if (seen.has(part)) throw badPattern(pattern, `it has the ${part === 'clockHour' ? 'hour' : part} twice`)
    seen.add(part)
    const packed = [tokens[at - 1], tokens[at + 1]].some((beside) => /^(?:[yYdDHhmsS]|M{1,2}$)/.test(beside ?? ''))
    return matcher(part, token.length, packed)
  })
  const dateParts = ['year', 'month', 'day'].filter((part) => seen.has(part)).length
  const hasHour = seen.has('hour') || seen.has('clockHour')
  if (dateParts ? dateParts < 3 : !hasHour) throw badPattern(pattern, 'it needs a year, a month and a day, or an hour')
  if (seen.has('clockHour') !== seen.has('half')) throw badPattern(pattern, '"h" and "a" go together')
  return new RegExp(`^${pieces.join('')}$`, 'i')
}

// A number with no mark between it and the next has a fixed width, or `yyyyMMdd` could be read in two ways.
function matcher(part: string, letters: number, packed: boolean): string {
  if (part === 'year') return letters === 2 ? '(?<shortYear>\\d\\d)' : '(?<year>\\d{4})'
  if (part === 'month' && letters > 2) return '(?<month>[a-z]{3,9})'
  if (part === 'fraction') return '(?<fraction>\\d{1,9})'
  if (part === 'half') return '(?<half>[ap]m)'
  if (part === 'zone') return `(?<zone>${ZONE})`
  if (part === 'weekday') return '(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*'
  return `(?<${part}>\\d{${packed || part === 'minute' || part === 'second' ? 2 : '1,2'}})`
}

function escapeLiteral(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

function badPattern(pattern: string, why: string): EtlError {
  return new EtlError({
    code: 'config.bad_format',
    reason: `${JSON.stringify(pattern)} is not a date or time format: ${why}`,
    hint: 'Use yyyy, MM (month), dd, HH, mm (minute), ss, SSS and XXX, as in "dd.MM.yyyy HH:mm". Put other letters in single quotes.',
  })
}
