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
  let byContent: Map<string, { path: string; cursor: Cursor }> | undefined

  function index(path: string): void {
    const cursor = cursorAt(path)
    if (cursor?.into !== undefined) byContent?.set(cursor.hash + cursor.into, { path, cursor })
  }

  return {
    isLoaded: ({ path, version }) => recordOf(path)?.status === 'completed' && recordOf(path)?.version === version,
    cursorOf: ({ path }) => cursorAt(path),
    twinOf(file, hash) {
      if (!byContent) {
        byContent = new Map()
        for (const path of [...records.keys(), ...yielded.keys()]) index(path)
      }
      const twin = byContent.get(hash + destination(file))
      // A file that goes back to what it held before has changed, and is no copy.
      return twin?.path === file.path ? undefined : twin
    },
    complete(file, loaded) {
      const { path, version } = file
      const cursor = { ...loaded, into: destination(file) }
      yielded.set(path, { version, cursor, status: 'completed' })
      index(path)
      return { kind: 'position', id: path, version, position: cursor, done: true }
    },
  }
}
