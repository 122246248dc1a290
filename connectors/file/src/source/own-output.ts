import { EtlError, type ReadRequest, type Storage } from '@etl/plugin-api'
import { createResolver } from '../location.js'
import { PART_ID } from '../parts.js'
import { escapeName, escapeRegExp, STANDARD_STREAM } from '../paths.js'
import type { Reading } from './inputs.js'
import type { DataFile } from './listing.js'

/** A path that takes in the pipeline's own output would repeat its rows with every run. Rewriting in place is fine. */
export async function refuseOwnOutput(
  { config, context }: Reading,
  { outputs = [], produced = [] }: ReadRequest,
  files: readonly DataFile[],
): Promise<void> {
  if (config.path === STANDARD_STREAM) return
  const resolve = createResolver(await context.use<Storage>('storage'))
  const tables = [...new Set([...produced, ...files.map(({ table }) => table)])]
  const matchers = outputs.map((output) => matcherOf(output, tables))
  const own: DataFile[] = []
  for (const file of files) {
    const location = await resolve(file.path)
    if (matchers.some((matcher) => matcher.test(location))) own.push(file)
  }
  const isInPlace = own.length === files.length && !config.incremental && !config.watch
  if (own.length === 0 || isInPlace) return
  throw new EtlError({
    code: 'config.reads_own_output',
    reason: `this file is output of the same pipeline, and ${config.path} would read it again`,
    place: { source: own[0].path },
    hint: 'Write to a place that the source does not cover.',
  })
}

/** Matches the files that a sink at this location writes for these tables. */
function matcherOf(location: string, tables: readonly string[]): RegExp {
  const names = `(?:${tables.map((table) => escapeRegExp(escapeName(table))).join('|')})`
  // Partitions and tables get folders of their own, above the part's name.
  const pattern = escapeRegExp(location.endsWith('/') ? `${location}part-{part}` : location)
    .replace(/[^/]*\\\{part\\\}/, (start) => `(.+/)?${start.replace('\\{part\\}', PART_ID)}`)
    .replaceAll('\\{table\\}', () => names)
  return new RegExp(`^${pattern}${location.endsWith('/') ? '\\.[^/]+' : ''}$`)
}
