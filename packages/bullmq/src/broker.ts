import type { Log } from '@etl/core'
import { EtlError } from '@etl/plugin-api'
import { type Job, Queue, QueueEvents } from 'bullmq'
import type { Redis } from 'ioredis'
import { KEPT_SECONDS } from './jobs.js'
import { connect } from './redis.js'

export const PREFIX = 'etl'

/** Events can be missed, so a job that is waited for is also looked at this often. */
const LOOK_MS = 1000
const KEPT_EVENTS = 1000

/** What the processes of a run tell each other: the user has cancelled it, or it needs no more shares. */
export type Flag = 'cancelled' | 'dismissed'

/** One process's link to Redis. */
export interface Broker {
  readonly redis: Redis
  readonly runs: Queue
  readonly shares: Queue
  /** Of the queue whose jobs this process waits for. */
  readonly events: QueueEvents
  /** For the errors that BullMQ emits, and gets over by itself. */
  warn(error: Error): void
  raise(flag: Flag, run: string): Promise<unknown>
  lower(flag: Flag, run: string): Promise<unknown>
  isRaised(flag: Flag, run: string): Promise<boolean>
  /** Waits until a job has completed, or failed for good. `meanwhile` may throw, to give up. */
  finished(queue: Queue, id: string, meanwhile: (job: Job) => unknown): Promise<Job>
  close(): Promise<void>
}

/** A lost connection is waited for, until `stopping` is aborted. */
export async function connectBroker(
  url: string,
  waitsFor: 'runs' | 'shares',
  log: Log,
  stopping?: AbortSignal,
): Promise<Broker> {
  const closing = new AbortController()
  const givingUp = AbortSignal.any([closing.signal, stopping ?? closing.signal])
  const redis = await connect(url, givingUp)
  // Each connection reports each attempt to come back.
  const said = new Set<string>()
  redis.on('ready', () => said.clear())
  function warn({ message, code }: NodeJS.ErrnoException): void {
    const text = `queue: ${message || code}`
    if (!said.has(text) && !givingUp.aborted) log('warn', text)
    said.add(text)
  }
  const options = { connection: redis, prefix: PREFIX }
  const defaultJobOptions = { removeOnComplete: { age: KEPT_SECONDS }, removeOnFail: { age: KEPT_SECONDS } }
  const [runs, shares] = ['runs', 'shares'].map(
    (name) => new Queue(name, { ...options, defaultJobOptions, streams: { events: { maxLen: KEPT_EVENTS } } }),
  )
  const events = new QueueEvents(waitsFor, options)
  for (const emitter of [redis, runs, shares, events] as NodeJS.EventEmitter[])
    emitter.setMaxListeners(Infinity).on('error', warn)
  await events.waitUntilReady()
  const keyOf = (flag: Flag, run: string): string => `${PREFIX}:${flag}:${run}`

  return {
    redis,
    runs,
    shares,
    events,
    warn,
    raise: (flag, run) => redis.set(keyOf(flag, run), 1, 'EX', KEPT_SECONDS),
    lower: (flag, run) => redis.del(keyOf(flag, run)),
    isRaised: async (flag, run) => (await redis.exists(keyOf(flag, run))) === 1,
    async finished(queue, id, meanwhile) {
      for (;;) {
        const news = newsOf(events, id)
        const job = await queue.getJob(id)
        if (job?.finishedOn) return job
        if (!job)
          throw new EtlError({ code: 'queue.job_lost', reason: 'Redis no longer holds the job', hint: 'Run it again.' })
        await meanwhile(job)
        await news
      }
    },
    async close() {
      closing.abort()
      await Promise.allSettled([events.close(), runs.close(), shares.close()])
      redis.disconnect()
    },
  }
}

/** Not `Job.waitUntilFinished`, which leaves a rejection unhandled if the connection ends while it waits. */
function newsOf(events: NodeJS.EventEmitter, id: string): Promise<void> {
  return new Promise((resolve) => {
    const names = [`completed:${id}`, `failed:${id}`]
    const timer = setTimeout(hear, LOOK_MS)
    for (const name of names) events.on(name, hear)
    function hear(): void {
      clearTimeout(timer)
      for (const name of names) events.off(name, hear)
      resolve()
    }
  })
}
