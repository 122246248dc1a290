import { hidePasswords } from '@etl/core'
import { EtlError } from '@etl/plugin-api'
import { type Job, Queue, QueueEvents } from 'bullmq'
import { Redis } from 'ioredis'
import { KEPT_SECONDS } from './jobs.js'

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
  raise(flag: Flag, run: string): Promise<unknown>
  lower(flag: Flag, run: string): Promise<unknown>
  isRaised(flag: Flag, run: string): Promise<boolean>
  /** Waits until a job has completed, or failed for good. `meanwhile` may throw, to give up. */
  finished(queue: Queue, id: string, meanwhile: (job: Job) => unknown): Promise<Job>
  close(): Promise<void>
}

/** Fails at once if Redis cannot be reached. Once it has been, a lost connection is waited for. */
export async function connectBroker(
  url: string,
  waitsFor: 'runs' | 'shares',
  warn: (error: Error) => void,
): Promise<Broker> {
  const redis = await connect(url)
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
    raise: (flag, run) => redis.set(keyOf(flag, run), 1, 'EX', KEPT_SECONDS),
    lower: (flag, run) => redis.del(keyOf(flag, run)),
    isRaised: async (flag, run) => (await redis.exists(keyOf(flag, run))) === 1,
    async finished(queue, id, meanwhile) {
      for (;;) {
        const job = await queue.getJob(id)
        if (job?.finishedOn) return job
        if (!job)
          throw new EtlError({ code: 'queue.job_lost', reason: 'Redis no longer holds the job', hint: 'Run it again.' })
        await meanwhile(job)
        await job.waitUntilFinished(events, LOOK_MS).catch(() => {})
      }
    },
    async close() {
      await Promise.allSettled([events.close(), runs.close(), shares.close()])
      redis.disconnect()
    },
  }
}

/** Throws unless Redis can be reached at this URL. */
export async function checkQueue(url: string): Promise<void> {
  const redis = await connect(url)
  redis.disconnect()
}

async function connect(url: string): Promise<Redis> {
  if (!/^rediss?:\/\/[^/]/.test(url) || !URL.canParse(url)) {
    const hint = 'Percent-encode any @, / or # in the password.'
    throw new EtlError({
      code: 'config.bad_url',
      reason: 'the queue must be redis://HOST:PORT or rediss://HOST:PORT',
      hint,
    })
  }
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null })
  try {
    // The event says why, where the promise says only that the connection closed.
    await new Promise((resolve, reject) => redis.on('error', reject).connect().then(resolve, reject))
    return redis
  } catch (error) {
    redis.disconnect()
    const { message, code } = error as NodeJS.ErrnoException
    throw new EtlError({
      code: 'queue.unreachable',
      reason: message || String(code),
      place: { source: hidePasswords(url) },
    })
  }
}
