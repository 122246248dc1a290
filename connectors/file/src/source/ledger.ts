import type { Json, Position, SourceRecord } from '@etl/plugin-api'
import { partitionsOf } from './added-columns.js'
import type { DataFile } from './listing.js'

/** How much of a file is loaded. */
export type Cursor = {
  /** The length and SHA-256 of the loaded content, after decompression. */
  readonly bytes: number
  readonly hash: string
  /** The format's position at that point. */
  readonly at: Json
  /** Set when that was the whole file: the table and partition that it went to. */
  readonly into?: string
}

/** What has been loaded: the committed records, and what this attempt has yielded since. */
export interface Ledger {
  isLoaded(file: DataFile): boolean
  cursorOf(file: DataFile): Cursor | undefined
  /** Another file with the same content and destination. */
  twinOf(file: DataFile, hash: string): { path: string; cursor: Cursor } | undefined
  /** Notes that the file is loaded, and returns the position that says so. */
  complete(file: DataFile, cursor: Cursor): Position
}

export function createLedger(records: ReadonlyMap<string, SourceRecord>): Ledger {
  const yielded = new Map<string, Pick<SourceRecord, 'version' | 'cursor' | 'status'>>()
  const recordOf = (path: string): ReturnType<typeof yielded.get> => yielded.get(path) ?? records.get(path)
  const cursorAt = (path: string): Cursor | undefined => (recordOf(path)?.cursor ?? undefined) as Cursor | undefined
  const destination = (file: DataFile): string => [file.table, ...partitionsOf(file)].join('/')
  /** Each file's path, by what it holds now. */
  let byContent: Map<string, string> | undefined

  function contentOf(path: string): string | undefined {
    const cursor = cursorAt(path)
    return cursor?.into === undefined ? undefined : cursor.hash + cursor.into
  }

  function index(path: string): void {
    const content = contentOf(path)
    if (content !== undefined) byContent?.set(content, path)
  }

  /** A watcher runs for months, so it keeps nothing that the committed records say too, or that is out of date. */
  function forget(replaced: string): void {
    const content = contentOf(replaced)
    if (content !== undefined && byContent?.get(content) === replaced) byContent.delete(content)
    for (const [path, { cursor }] of yielded) {
      if (records.get(path)?.cursor !== cursor) break
      yielded.delete(path)
    }
    yielded.delete(replaced)
  }

  return {
    isLoaded: ({ path, version }) => recordOf(path)?.status === 'completed' && recordOf(path)?.version === version,
    cursorOf: ({ path }) => cursorAt(path),
    twinOf(file, hash) {
      if (!byContent) {
        byContent = new Map()
        for (const path of [...records.keys(), ...yielded.keys()]) index(path)
      }
      const content = hash + destination(file)
      const path = byContent.get(content)
      const isTwin = path !== undefined && path !== file.path && contentOf(path) === content
      return isTwin ? { path, cursor: cursorAt(path) as Cursor } : undefined
    },
    complete(file, { bytes, hash, at }) {
      const { path, version } = file
      const cursor = { bytes, hash, at, into: destination(file) }
      forget(path)
      yielded.set(path, { version, cursor, status: 'completed' })
      index(path)
      return { kind: 'position', id: path, version, position: cursor, done: true }
    },
  }
}
