import { randomUUID } from 'node:crypto'
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { EtlError } from '@etl/plugin-api'
import { type Content, createQueue } from './content.js'

export interface Spool extends Content {
  /** Takes in the rest of the stream, and returns its whole length. */
  drain(): Promise<number>
}

/** Keeps a stream on disk as it is read, so that it can be read again and in any order. */
export function spool(stream: AsyncIterable<Uint8Array>, path: string): Spool {
  const chunks = stream[Symbol.asyncIterator]()
  const inTurn = createQueue()
  let descriptor: number | undefined
  let length = 0
  let ended = false
  let failure: unknown

  function keep(chunk: Uint8Array): void {
    try {
      descriptor ??= openNameless()
      writeFileSync(descriptor, chunk)
      length += chunk.length
    } catch (cause) {
      const reason = `cannot keep a temporary copy in ${tmpdir()} (${(cause as Error).message})`
      const hint = 'Set TMPDIR to a folder with enough room.'
      failure = new EtlError({ code: 'storage.no_spool', reason, hint, place: { source: path } }, { cause })
    }
  }

  async function pullTo(end: number): Promise<number> {
    while (!ended && !failure && length < end) {
      const next = await chunks.next().catch((error) => {
        failure = error
      })
      if (!next || next.done) ended = true
      else if (!ended) keep(next.value)
    }
    // It is thrown to every later reader too, who would otherwise take a part for the whole.
    if (failure) throw failure
    return length
  }

  return {
    drain: () => inTurn(() => pullTo(Infinity)),
    read: (target, offset) =>
      inTurn(async () => {
        const wanted = Math.min(target.length, (await pullTo(offset + target.length)) - offset)
        return descriptor === undefined || wanted <= 0 ? 0 : readSync(descriptor, target, 0, wanted, offset)
      }),
    close() {
      ended = true
      if (descriptor !== undefined) closeSync(descriptor)
      descriptor = undefined
    },
  }
}

/** Without a name, the file ends with the process, however that ends. */
function openNameless(): number {
  const path = join(tmpdir(), `etl-${randomUUID()}`)
  const descriptor = openSync(path, 'wx+', 0o600)
  unlinkSync(path)
  return descriptor
}
