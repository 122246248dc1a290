import { EtlError } from '@etl/plugin-api'
import { isGzip } from '../paths.js'
import { type Content, chunksOf, headOf } from './content.js'

const GZIP = '1f8b08'
const OTHER_PACKINGS = { zip: /^504b0304/, zstd: /^28b52ffd/, xz: /^fd377a585a00/, bzip2: /^425a683.314159265359/ }

/** What a file holds once its compression is taken off. It takes over `stored`, and closes it on failure. */
export async function unpack(stored: Content, path: string): Promise<Content> {
  try {
    const magic = (await headOf(stored, 10)).toString('hex')
    if (magic.startsWith(GZIP) || isGzip(path)) return await (await import('./gunzip.js')).gunzip(stored, path)
    return stored
  } catch (error) {
    await stored.close()
    throw error
  }
}

/** Names the compression, where a text format would only find bytes that make no sense. */
export async function refuseOtherPacking(content: Content, path: string): Promise<void> {
  const magic = (await headOf(content, 10)).toString('hex')
  const packing = Object.entries(OTHER_PACKINGS).find(([, pattern]) => pattern.test(magic))?.[0]
  if (!packing) return
  throw new EtlError({
    code: 'data.unsupported_compression',
    reason: `this is a ${packing} file, and only gzip is unpacked`,
    place: { source: path },
    hint: 'Unpack it first, or pipe it to standard input.',
  })
}

/** A copy on disk, for a format that reads at any offset. The caller still closes `content`. */
export async function withSize(content: Content, path: string): Promise<Content> {
  const copy = (await import('./spool.js')).spool(chunksOf(content), path)
  try {
    return { ...copy, size: await copy.drain() }
  } catch (error) {
    await copy.close()
    throw error
  }
}
