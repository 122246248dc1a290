import type { FastifyInstance } from 'fastify'
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client'
import type { Run } from '../runs/run.js'
import type { Service } from '../service.js'

export function metricsRoutes(app: FastifyInstance, service: Service): void {
  const register = new Registry()
  collectDefaultMetrics({ register })
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name,
    help,
    labelNames,
    registers: [register],
  })
  const runs = new Counter(named('etl_runs_total', 'Runs that ended.', 'pipeline', 'status'))
  const rows = new Counter(named('etl_rows_total', 'Committed rows of runs that ended.', 'pipeline', 'kind'))
  const seconds = new Counter(named('etl_run_seconds_total', 'Time taken by runs that ended.', 'pipeline'))
  const success = new Gauge(named('etl_last_success_timestamp_seconds', 'When a run last succeeded.', 'pipeline'))
  const active = new Gauge(named('etl_active_runs', 'Runs that are queued or running.', 'status'))
  const activeRows = new Gauge(named('etl_active_rows', 'Rows so far of runs under way.', 'pipeline', 'kind'))
  const faulty = new Gauge(named('etl_pipeline_load_errors', 'Pipelines whose file is not valid.'))

  service.events.on('ended', (run) => {
    const { pipeline, status, startedAt, endedAt = startedAt } = run
    runs.inc({ pipeline, status })
    seconds.inc({ pipeline }, Math.max(0, Date.parse(endedAt) - Date.parse(startedAt)) / 1000)
    for (const [kind, count] of rowsOf(run)) rows.inc({ pipeline, kind }, count)
  })

  app.get(
    '/metrics',
    { schema: { summary: 'Prometheus metrics', produces: ['text/plain'] } },
    async (_request, reply) => {
      const current = service.runs.active
      for (const status of ['queued', 'running'])
        active.set({ status }, current.filter((run) => run.status === status).length)
      activeRows.reset()
      for (const run of current)
        for (const [kind, count] of rowsOf(run)) activeRows.set({ pipeline: run.pipeline, kind }, count)
      const entries = [...service.entries.values()]
      faulty.set(entries.filter(({ error }) => error).length)
      // A pipeline that was removed must not go on raising an alert.
      success.reset()
      for (const { name } of entries) {
        const endedAt = service.history.lastSuccess(name)?.endedAt
        if (endedAt) success.set({ pipeline: name }, Date.parse(endedAt) / 1000)
      }
      return reply.type(register.contentType).send(await register.metrics())
    },
  )
}

function rowsOf({ rowsRead, rowsWritten, rowsFiltered, rowsRejected }: Run): [string, number][] {
  return Object.entries({ read: rowsRead, written: rowsWritten, filtered: rowsFiltered, rejected: rowsRejected })
}
