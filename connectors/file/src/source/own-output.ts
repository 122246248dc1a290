import { posix } from 'node:path'
import { EtlError, type Json, type ReadRequest, type Storage } from '@etl/plugin-api'
import { PART_ID } from '../parts.js'
import { asFolder, escapeRegExp, STANDARD_STREAM, takesParts, withSlashes } from '../paths.js'
import type { Reading } from './inputs.js'
import type { DataFile } from './listing.js'

/** A path that takes in the pipeline's own output would repeat its rows with every run. Rewriting in place is fine. */
export async function refuseOwnOutput(
  { config, context }: Reading,
  { outputs = [] }: ReadRequest,
  files: readonly DataFile[],
): Promise<void> {
  if (config.path === STANDARD_STREAM) return
  const storage = JSON.stringify((await context.use<Storage>('storage')).identity ?? null)
  const matchers = outputs.flatMap((output) => {
    const written = output as { path?: Json; storage?: Json } | null
    return typeof written?.path === 'string' && JSON.stringify(written.storage) === storage
      ? matcherOf(written.path)
      : []
  })
  const own = files.filter(({ path }) => matchers.some((matcher) => matcher.test(plain(path))))
  const isInPlace = own.length === files.length && !config.incremental && !config.watch
  if (own.length === 0 || isInPlace) return
  throw new EtlError({
    code: 'config.reads_own_output',
    reason: `this file is output of the same pipeline, and ${config.path} would read it again`,
    place: { source: own[0].path },
    hint: 'Write to a place that the source does not cover.',
  })
}

function plain(path: string): string {
  return posix.normalize(withSlashes(path))
}

/** Which tables there will be is not known yet, so a path with `{table}` matches nothing. */
function matcherOf(path: string): RegExp {
  const isFolder = takesParts(path) && !path.includes('{part}')
  const fixed = escapeRegExp(plain(isFolder ? asFolder(path) : path).replace(/^\.\/$/, ''))
  const pattern = fixed.replace('\\{part\\}', PART_ID)
  return new RegExp(`^${pattern}${isFolder ? `(.+/)?part-${PART_ID}\\.[^/]+` : ''}$`)
}
