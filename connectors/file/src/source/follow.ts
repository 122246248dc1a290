import { setTimeout as sleep } from 'node:timers/promises'
import type { Emission, ReadRequest, SourceRecord, Storage } from '@etl/plugin-api'
import { filesOfShare } from './divide.js'
import type { Reading } from './inputs.js'
import { createLedger } from './ledger.js'
import { type DataFile, patternOf } from './listing.js'
import { createMover } from './mover.js'
import { readNew } from './read-new.js'
import { createSettling } from './settling.js'

const SETTLE_SECONDS = 2
const POLL_MS = 5000
/** Events do not cross network file systems, so even a watched folder is listed now and then. */
const WATCHED_POLL_MS = 15_000
/** A burst of events leads to one listing. */
const TICK_MS = 100

export interface Follower {
  read(request: ReadRequest): AsyncGenerator<Emission>
  /** The files that a single pass would load, once they have settled. */
  due(request: ReadRequest): Promise<DataFile[]>
  acknowledge(records: readonly SourceRecord[]): Promise<void>
}

/** Loads what is new in the files: once, or for as long as it watches. */
export function createFollower(reading: Reading, storage: Storage): Follower {
  const { config, inputs } = reading
  const mover = config.move_to === undefined ? undefined : createMover(config.move_to, storage, reading.context)
  const settling = createSettling(reading, 1000 * (config.settle_seconds ?? (config.watch ? SETTLE_SECONDS : 0)))

  async function* read(request: ReadRequest): AsyncGenerator<Emission> {
    const { signal, failed } = request
    const stays = config.watch && !request.once && !request.preview
    const ledger = createLedger(request.records)
    const isDue = (file: DataFile): boolean => !ledger.isLoaded(file) && failed.get(file.path) !== file.version
    if (request.share) {
      return yield* readNew(reading, request, ledger, (await filesOfShare(reading, request.share)).filter(isDue))
    }
    let stirred = false
    const watcher = stays
      ? await storage.watch?.(patternOf(config.path), () => {
          stirred = true
        })
      : undefined
    try {
      let files = await inputs.list(signal)
      if (request.preview) return yield* readNew(reading, request, ledger, files.filter(isDue))
      if (files.length === 0) reading.context.log('info', `No file matches ${config.path} yet.`)
      // A crash may have come between a commit and its move.
      await mover?.move(files.filter(ledger.isLoaded))
      const remaining = new Set(stays ? [] : files.map(({ path }) => path))
      for (let first = true; ; first = false) {
        const due = files.filter((file) => isDue(file) && (stays || remaining.has(file.path)))
        const { ready, waitMs } = await settling.sort(due, signal, stays)
        mover?.expect(ready)
        yield* readNew(reading, request, ledger, ready)
        if (!stays && waitMs === undefined) return
        if (stays && (first || ready.length > 0)) yield { kind: 'idle' }
        for (const { path } of ready) remaining.delete(path)
        const until = performance.now() + Math.min(waitMs ?? Infinity, watcher ? WATCHED_POLL_MS : POLL_MS)
        do await sleep(TICK_MS, undefined, { signal })
        while (!stirred && performance.now() < until)
        stirred = false
        files = await inputs.list(signal)
      }
    } finally {
      await watcher?.close()
    }
  }

  async function due({ records, failed, signal }: ReadRequest): Promise<DataFile[]> {
    const { isLoaded } = createLedger(records)
    let files = await inputs.list(signal)
    await mover?.move(files.filter(isLoaded))
    const found = new Set(files.map(({ path }) => path))
    for (;;) {
      const unloaded = files.filter(
        (file) => found.has(file.path) && !isLoaded(file) && failed.get(file.path) !== file.version,
      )
      const { ready, waitMs } = await settling.sort(unloaded, signal)
      mover?.expect(ready)
      if (waitMs === undefined) return ready
      await sleep(Math.max(waitMs, TICK_MS), undefined, { signal })
      files = await inputs.list(signal)
    }
  }

  return { read, due, acknowledge: async (records) => mover?.acknowledge(records) }
}
