import { hash } from 'node:crypto'
import { buildPipeline, type Crew, Definition, type Log, type Pipeline, type PipelineError, toFailure } from '@etl/core'
import type { Job } from 'bullmq'
import { failureOf, type RunJob, type RunReport, requireFormat, type ShareJob } from './jobs.js'
import { type Lease, type Station, withLease } from './lease.js'
import type { ShareReport } from './share-job.js'

/**
 * Plans a run, queues its shares, and publishes them. It is one job from start to end, because the claim on the
 * pipeline and the source's snapshot each last only as long as a connection.
 */
export function workOnRun(station: Station, job: Job<RunJob>): Promise<RunReport> {
  return withLease(station, job, 'cancelled', async (lease) => {
    try {
      return { result: await lead(station, job, lease) }
    } catch (error) {
      await lease.confirm()
      const { issues = [toFailure(error)], result } = error as Partial<PipelineError>
      station.log('warn', `${job.data.name}: run ${job.data.run} ended with ${issues[0].code}`)
      return { issues, result }
    }
  })
}

async function lead(station: Station, job: Job<RunJob>, lease: Lease): Promise<RunReport['result']> {
  const { broker, catalog, env, threads, log } = station
  const { run: id, name, config, fullRefresh } = job.data
  requireFormat(job.data)
  log('info', `${name}: leading run ${id}`)
  // Progress is only news, so losing some must not fail the run.
  const tell = (news: object): void => void job.updateProgress(news).catch(() => {})
  const onLog: Log = (...message) => tell({ message })

  await broker.lower('dismissed', id)
  const pipeline = await buildPipeline(catalog, new Definition(name, config), { env, onLog })
  try {
    const crew = createCrew(station, job.data, pipeline.retry, lease, onLog)
    const { signal } = lease
    const result = await pipeline.runShared(crew, {
      id,
      signal,
      threads,
      fullRefresh,
      onProgress: (progress) => tell({ progress }),
    })
    log('info', `${name}: run ${id} succeeded`)
    return result
  } finally {
    await pipeline.close().catch((error: Error) => log('warn', `while closing: ${error.message}`))
  }
}

function createCrew(
  { broker }: Station,
  { format, run, name, config }: RunJob,
  retry: Pipeline['retry'],
  { signal, confirm }: Lease,
  log: Log,
): Crew {
  const added = new Map<string, Promise<unknown>>()
  const said = new Set<string>()
  const options = { attempts: retry.attempts + 1, backoff: { type: 'exponential', delay: retry.delay_ms } }
  return {
    confirm,
    async stage(task) {
      // Named by its content, so that a run that starts again finds the shares that are already done.
      const jobId = `share-${hash('sha256', JSON.stringify([run, task])).slice(0, 32)}`
      const data: ShareJob = { format, run, name, config, task }
      added.set(jobId, broker.shares.add(name, data, { ...options, jobId }))
      await added.get(jobId)
      const job = await broker.finished(broker.shares, jobId, () => signal.throwIfAborted())
      if (!job.returnvalue) return { failure: failureOf(job.failedReason) }
      const { outcome, messages }: ShareReport = job.returnvalue
      for (const [level, text] of messages) if (!said.has(text) && said.add(text)) log(level, text)
      return outcome
    },
    async dismiss() {
      await broker.raise('dismissed', run)
      await Promise.allSettled(added.values())
      await Promise.all([...added.keys()].map((id) => broker.shares.remove(id)))
    },
  }
}
