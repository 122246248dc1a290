import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useLiveRun } from '../data/events.js'
import type { Pipeline } from '../data/shapes.js'
import { useResource } from '../data/use-resource.js'
import { PipelineLink, RunLink } from '../parts/links.js'
import { Empty, Loaded, Page } from '../parts/page.js'
import { RunButton } from '../parts/run-button.js'
import { Schedule } from '../parts/schedule.js'
import { RunStatus, Status } from '../parts/status.js'
import { Table } from '../parts/table.js'
import { Took, When } from '../parts/time.js'
import { count } from '../wording.js'

const EXAMPLE = `version: 1
schedule: "*/5 * * * *"
source: {type: file, path: orders.csv}
sink: {type: file, path: orders.parquet}`

const FIGURES = ['Written', 'Duration', 'Action']

export function Pipelines(): VNode {
  const resource = useResource<{ pipelines: Pipeline[] }>('pipelines')
  const [filter, setFilter] = useState('')
  const all = resource.data?.pipelines ?? []
  const shown = all.filter((one) => `${one.name} ${statusOf(one)}`.toLowerCase().includes(filter.trim().toLowerCase()))
  const search = (
    <input
      type="search"
      aria-label="Filter by name or status"
      placeholder="Filter by name or status"
      onInput={({ currentTarget }) => setFilter(currentTarget.value)}
    />
  )
  return (
    <Page title="Pipelines" about={all.length > 0 && <Tally pipelines={all} />} aside={all.length > 0 && search}>
      <Loaded from={resource}>
        {() => (
          <div class="card">
            {all.length === 0 ? (
              <Empty title="No pipelines yet">
                Save a file such as <code>orders.yaml</code> in the folder that is being served, and it shows up here.
                <pre>{EXAMPLE}</pre>
              </Empty>
            ) : shown.length === 0 ? (
              <Empty title="No pipeline matches">Try a part of its name, or a status such as “failed”.</Empty>
            ) : (
              <Table
                headings={['Pipeline', 'Status', 'Schedule', 'Next run', 'Last run', ...FIGURES]}
                figures={FIGURES}
              >
                {shown.map((pipeline) => (
                  <PipelineRow key={pipeline.name} pipeline={pipeline} />
                ))}
              </Table>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  )
}

/** Between runs, how the last one went says more than "idle". */
function statusOf({ status, last_run }: Pipeline): string {
  return status === 'idle' ? (last_run?.status ?? status) : status
}

function Tally({ pipelines }: { pipelines: readonly Pipeline[] }): VNode {
  const statuses = pipelines.map(statusOf)
  return (
    <>
      <span>{count(pipelines.length)} in all</span>
      {['running', 'queued', 'restarting', 'failed', 'broken'].map((status) => {
        const { length } = statuses.filter((one) => one === status)
        return length > 0 && <span key={status}>{`${count(length)} ${status}`}</span>
      })}
    </>
  )
}

function PipelineRow({ pipeline }: { pipeline: Pipeline }): VNode {
  const { name, status, next_run, load_error, current_run, last_run } = pipeline
  const current = useLiveRun(current_run)
  const run = current ?? last_run
  const error = load_error ?? (run?.status === 'failed' ? run.error : undefined)
  return (
    <tr>
      <td>
        <PipelineLink name={name} />
        {error && (
          <small class="note" title={error.message}>
            {error.message}
          </small>
        )}
      </td>
      <td>{current ? <RunStatus run={current} /> : <Status of={statusOf(pipeline)} />}</td>
      <td class="muted">{pipeline.graph ? <Schedule pipeline={pipeline} /> : '–'}</td>
      <td>{next_run ? <When at={next_run} /> : '–'}</td>
      <td>{run ? <RunLink run={run} /> : <span class="muted">Never</span>}</td>
      <td class="figure">{run ? count(run.rows_written) : '–'}</td>
      <td class="figure">{run ? <Took run={run} /> : '–'}</td>
      <td class="figure">{status !== 'broken' && <RunButton pipeline={name} current={current_run} />}</td>
    </tr>
  )
}
