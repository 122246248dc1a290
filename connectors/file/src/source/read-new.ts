import type { Emission, Json, ReadRequest } from '@etl/plugin-api'
import type { Content } from '../content/content.js'
import { breaksAt, createDigest, type Prefix } from './digest.js'
import { loadsCopies } from './divide.js'
import { type Reading, readAhead } from './inputs.js'
import type { Cursor, Ledger } from './ledger.js'
import type { DataFile } from './listing.js'
import { refuseOwnOutput } from './own-output.js'
import { type FormatPosition, readFile } from './read-file.js'
import { groupByTable } from './tables.js'

/** What these files hold that is not loaded yet. Each file commits, or fails, on its own. */
export async function* readNew(
  reading: Reading,
  request: ReadRequest,
  ledger: Ledger,
  files: readonly DataFile[],
): AsyncGenerator<Emission> {
  await refuseOwnOutput(reading, request, files)
  const total = files.reduce((sum, file) => sum + file.size, 0)
  let done = 0
  const ordered = (await groupByTable(files, request)).flat()
  for (const [file, open] of readAhead(ordered, reading.inputs, request.signal)) {
    yield { kind: 'start', id: file.path, version: file.version }
    const content = await open()
    try {
      const { cursor, commit } = yield* readUnloaded(reading, request, ledger, file, content)
      done += file.size
      yield { kind: 'progress', done, total }
      yield { ...ledger.complete(file, cursor), commit }
    } finally {
      await content.close()
    }
  }
}

async function* readUnloaded(
  reading: Reading,
  request: ReadRequest,
  ledger: Ledger,
  file: DataFile,
  content: Content,
): AsyncGenerator<Emission, { cursor: Cursor; commit: boolean }> {
  const { config, context } = reading
  const saved = ledger.cursorOf(file)
  const digest = createDigest(content)
  const loaded = await digest(saved?.bytes ?? 0)
  const continues = saved?.hash === loaded.hash && (loaded.closed || (await breaksAt(content, loaded.bytes)))
  const { bytes, hash } = await digest()
  if (bytes === 0) return { cursor: { bytes, hash, at: null }, commit: false }
  const same = saved?.hash === hash
  const wasWhole = saved?.into !== undefined
  // With move_to, the loaded file was moved away, and this is likely a new one of the same name.
  const isSuccessor = wasWhole && config.move_to !== undefined
  if (same && wasWhole && !(isSuccessor && config.load_copies)) {
    if (isSuccessor) context.log('warn', skipped(file.path, 'a file of this name'))
    return { cursor: saved, commit: false }
  }

  const resumes = same ? !wasWhole : continues && (await reading.formatOf(file)).reader.grows === true
  const from = resumes ? (saved?.at ?? undefined) : undefined
  const twin = from === undefined && !loadsCopies(config) && ledger.twinOf(file, hash)
  if (twin) {
    context.log('warn', skipped(file.path, twin.path))
    return { cursor: twin.cursor, commit: false }
  }
  if (saved?.bytes && !resumes && !isSuccessor) {
    context.log('warn', `${file.path} was rewritten since it was loaded, so it is read from its start.`)
  }
  const at = yield* readFrom(reading, request, file, content, from, { bytes, hash })
  return { cursor: { bytes, hash, at }, commit: true }
}

function isBareHeader(emission: Emission): boolean {
  const fields = 'kind' in emission && emission.kind === 'table' ? emission.schema.fields : []
  return fields.length > 0 && fields.every(({ inferred }) => inferred === 'empty')
}

function skipped(path: string, original: string): string {
  return `${path} is skipped: the same bytes were loaded from ${original}. To load it, set load_copies.`
}

/** Yields a file's rows from a position on, and returns the position at its end. */
async function* readFrom(
  reading: Reading,
  request: ReadRequest,
  file: DataFile,
  content: Content,
  from: Json | undefined,
  whole: Omit<Prefix, 'closed'>,
): AsyncGenerator<Emission, Json> {
  // Without commit_every a file is all or nothing. With it, a second reader hashes just what each commit covers,
  // so that mending a later line does not count as a rewrite.
  const trailing = request.commitEvery ? await reading.inputs.open(file, request.signal) : undefined
  const digest = trailing && createDigest(trailing)
  let at = from ?? null
  async function onPosition({ position, offset }: FormatPosition): Promise<Emission | undefined> {
    at = position
    if (!digest) return undefined
    const { bytes, hash } = offset === undefined ? whole : await digest(offset)
    return { kind: 'position', id: file.path, version: file.version, position: { bytes, hash, at } }
  }
  try {
    const visit = { file, content, from, onPosition }
    for await (const emission of readFile(reading, { ...request, resumable: true }, visit)) {
      // Before any value, every column would be created as text, and stay so.
      if (!(reading.config.watch && !request.once && isBareHeader(emission))) yield emission
    }
    return at
  } finally {
    await trailing?.close()
  }
}
