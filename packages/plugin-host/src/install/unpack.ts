import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { toFailure } from '@etl/core'
import { extract, Parser, type ReadEntry } from 'tar'
import type { Limits } from '../limits.js'
import { refusal } from '../refusal.js'

const MB = 2 ** 20
const MOST_ENTRIES = 100_000
const KEPT_TYPES = ['File', 'OldFile', 'ContiguousFile', 'Directory']

/** Returns the tarball's digest. */
export async function saveTarball(
  bytes: AsyncIterable<Uint8Array>,
  path: string,
  { packageMb }: Limits,
): Promise<string> {
  const hash = createHash('sha256')
  async function* counted(): AsyncGenerator<Uint8Array> {
    let size = 0
    for await (const chunk of bytes) {
      size += chunk.length
      if (size > packageMb * MB) throw pastLimit(`is larger than ${packageMb} MB`, 'ETL_PLUGIN_PACKAGE_MB')
      hash.update(chunk)
      yield chunk
    }
  }
  await pipeline(counted, createWriteStream(path, { mode: 0o600 }))
  return hash.digest('hex')
}

/** Looks through the whole archive before it writes anything. Links are left out, as npm leaves them out. */
export async function unpack(file: string, folder: string, limits: Limits): Promise<void> {
  try {
    await inspect(file, limits)
    await extract({
      file,
      cwd: folder,
      strip: 1,
      strict: true,
      preserveOwner: false,
      filter(_path, entry) {
        const { type, mode = 0 } = entry as ReadEntry
        entry.mode = type === 'Directory' || mode & 0o100 ? 0o755 : 0o644
        return KEPT_TYPES.includes(type)
      },
    })
  } catch (error) {
    if (String(Object(error).code).startsWith('plugin.')) throw error
    throw refusal(
      'invalid',
      `the package is not a sound tarball: ${toFailure(error).reason}`,
      'Make it with `npm pack`.',
    )
  }
}

function pastLimit(fault: string, variable: string): Error {
  return refusal('too_large', `the package ${fault}`, `${variable} sets the limit.`)
}

function inspect(file: string, { unpackedMb }: Limits): Promise<void> {
  return new Promise((resolve, reject) => {
    const input = createReadStream(file)
    const refuse = (error: unknown): void => {
      input.destroy()
      reject(error)
    }
    let size = 0
    let entries = 0
    const parser = new Parser({
      strict: true,
      filter(path, entry) {
        size += entry.size
        if (/^([/\\]|[A-Za-z]:)/.test(path) || path.split(/[/\\]/).includes('..'))
          refuse(refusal('invalid', `the package would write outside its folder, to ${JSON.stringify(path)}`))
        if (size > unpackedMb * MB) refuse(pastLimit(`unpacks to more than ${unpackedMb} MB`, 'ETL_PLUGIN_UNPACKED_MB'))
        if (++entries > MOST_ENTRIES) refuse(refusal('too_large', `the package holds more than ${MOST_ENTRIES} files`))
        return false
      },
    })
    parser.on('error', refuse).on('end', resolve)
    input.on('error', refuse).pipe(parser)
  })
}
