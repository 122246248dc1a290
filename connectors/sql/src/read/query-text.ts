import { suggest } from '@etl/columns'
import { EtlError } from '@etl/plugin-api'
import { type RawBuilder, sql } from 'kysely'

const STANDARD = [/'[^']*'/, /"[^"]*"/, /--[^\n]*/, /\/\*[\s\S]*?\*\//]
// Words are taken whole, so that the end of one does not open a string, and `list[low:high]` has no parameter.
const PLAIN = /::|[\p{L}\p{N}_$]+(?::(?!:))?/u
const SPECIAL = /:(?<parameter>[\p{L}_][\p{L}\p{N}_]*)|(?<end>;)/u
const BLANK = /^(?:\s|;|--[^\n]*(?:\n|$)|\/\*(?:(?!\*\/)[\s\S])*\*\/)*$/

/** A user's query with each `:name` bound to its value. `quoted` matches the dialect's own kinds of quoted text. */
export function bindQuery(
  text: string,
  parameters: Readonly<Record<string, unknown>>,
  quoted: readonly RegExp[],
): RawBuilder<unknown> {
  const tokens = new RegExp([...quoted, ...STANDARD, PLAIN, SPECIAL].map(({ source }) => source).join('|'), 'gu')
  const pieces: RawBuilder<unknown>[] = []
  let start = 0
  let end = text.length
  for (const { groups = {}, index, 0: token } of text.matchAll(tokens)) {
    if (groups.end) {
      if (!BLANK.test(text.slice(index))) throw badQuery('it has more than one statement', 'Give one SELECT.')
      end = index
      break
    }
    if (groups.parameter === undefined) continue
    if (!Object.hasOwn(parameters, groups.parameter)) {
      const nearest = suggest(groups.parameter, Object.keys(parameters))
      throw badQuery(`${token} has no value`, nearest ? `Did you mean :${nearest}?` : 'Give it one in `parameters`.')
    }
    pieces.push(sql.raw(text.slice(start, index)), sql`${parameters[groups.parameter]}`)
    start = index + token.length
  }
  // The line break ends a closing comment.
  return sql.join([...pieces, sql.raw(`${text.slice(start, end)}\n`)], sql``)
}

function badQuery(reason: string, hint: string): EtlError {
  return new EtlError({ code: 'config.bad_query', reason, hint, place: { path: ['query'] } })
}
