import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { path } from '../data/api.js'
import { useLiveRun } from '../data/events.js'
import { isUnderWay, type Run } from '../data/shapes.js'
import { useResource } from '../data/use-resource.js'
import { count, duration, rows } from '../wording.js'
import { PipelineLink, RunLink } from './links.js'
import { Card, Empty, Loaded } from './page.js'
import { Plot } from './plot.js'
import { RunStatus } from './status.js'
import { Table } from './table.js'
import { Took } from './time.js'

/** The last is the most that the API gives at once. */
const LIMITS = [30, 100, 1000]
const FIGURES = ['Duration', 'Read', 'Written', 'Rejected']

/** The newest runs of one pipeline, or of all. */
export function History({ pipeline }: { pipeline?: string }): VNode {
  const [limit, setLimit] = useState(LIMITS[0])
  const filter = pipeline === undefined ? '' : path`&pipeline=${pipeline}`
  const choice = (
    <select
      aria-label="Runs to show"
      value={limit}
      onChange={({ currentTarget }) => setLimit(Number(currentTarget.value))}
    >
      {LIMITS.map((option) => (
        <option key={option} value={option}>
          Last {count(option)} runs
        </option>
      ))}
    </select>
  )
  return (
    <Card title="History" aside={choice}>
      <Loaded from={useResource<{ runs: Run[] }>(`runs?limit=${limit}${filter}`)}>
        {({ runs }) =>
          runs.length === 0 ? (
            <Empty title="No runs yet">A run shows here as soon as it starts, by hand or by a schedule.</Empty>
          ) : (
            <>
              <Plots runs={runs.filter((run) => !isUnderWay(run)).reverse()} />
              <Table
                headings={['Started', ...(filter ? [] : ['Pipeline']), 'Status', 'Trigger', ...FIGURES]}
                figures={FIGURES}
              >
                {runs.map((run) => (
                  <RunRow key={run.id} read={run} showsPipeline={!filter} />
                ))}
              </Table>
            </>
          )
        }
      </Loaded>
    </Card>
  )
}

function Plots({ runs }: { runs: readonly Run[] }): VNode | null {
  if (runs.length < 2) return null
  return (
    <div class="plots">
      <Plot title="Rows written" runs={runs} measure={(run) => run.rows_written} word={rows} />
      <Plot title="Duration" runs={runs} measure={(run) => run.seconds ?? 0} word={duration} />
    </div>
  )
}

function RunRow({ read, showsPipeline }: { read: Run; showsPipeline: boolean }): VNode {
  const run = useLiveRun(read)
  return (
    <tr>
      <td>
        <RunLink run={run} />
      </td>
      {showsPipeline && (
        <td>
          <PipelineLink name={run.pipeline} />
        </td>
      )}
      <td>
        <RunStatus run={run} />
      </td>
      <td class="muted">{run.trigger ?? 'outside this server'}</td>
      <td class="figure">
        <Took run={run} />
      </td>
      <td class="figure">{count(run.rows_read)}</td>
      <td class="figure">{count(run.rows_written)}</td>
      <td class={`figure ${run.rows_rejected ? 'flagged' : 'muted'}`}>{count(run.rows_rejected)}</td>
    </tr>
  )
}
