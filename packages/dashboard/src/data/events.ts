import { createParser, type EventSourceMessage } from 'eventsource-parser'
import { send } from './api.js'
import { isUnderWay, type Run } from './shapes.js'
import { Store, useStore } from './store.js'

const RECONNECT_MS = 2000

export const connection = new Store<'connecting' | 'live' | 'reconnecting'>('connecting')
/** Counts the times that what a page has read may have gone out of date. */
export const changes = new Store(0)
/** The newest word on each pipeline's run. */
const latest = new Store<ReadonlyMap<string, Run>>(new Map())

export function noteChange(): void {
  changes.set(changes.value + 1)
}

/** A run that was read while under way, with its progress since. */
export function useLiveRun<R extends Run | undefined>(run: R): R {
  const news = useStore(latest, (runs) => run && runs.get(run.pipeline))
  return run && news?.id === run.id && isUnderWay(run) ? { ...run, ...news } : run
}

function onEvent({ event, data }: EventSourceMessage): void {
  if (event === 'run') {
    const run: Run = JSON.parse(data)
    const before = latest.value.get(run.pipeline)
    latest.set(new Map(latest.value).set(run.pipeline, run))
    if (before?.id === run.id && before.status === run.status) return
  }
  noteChange()
}

/** Follows the server's events until aborted. It uses fetch, because EventSource cannot send the token in a header. */
export async function followEvents(signal: AbortSignal): Promise<void> {
  connection.set('connecting')
  while (!signal.aborted) {
    // Why the stream broke shows when a page next reads from the server.
    await readEvents(signal).catch(() => {})
    if (signal.aborted) return
    connection.set('reconnecting')
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS))
  }
}

async function readEvents(signal: AbortSignal): Promise<void> {
  const { body } = await send('events', { signal })
  connection.set('live')
  latest.set(new Map())
  noteChange()
  const parser = createParser({ onEvent })
  await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: (text) => parser.feed(text) }))
}
