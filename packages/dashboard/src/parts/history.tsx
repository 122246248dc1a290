import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { path } from '../data/api.js'
import { useLiveRun } from '../data/events.js'
import { isUnderWay, type PageOfRuns, type Run } from '../data/shapes.js'
import { useResource } from '../data/use-resource.js'
import { count, duration, rows } from '../wording.js'
import { PipelineLink, RunLink } from './links.js'
import { Card, Empty, Loaded } from './page.js'
import { Plot } from './plot.js'
import { RunStatus } from './status.js'
import { Table } from './table.js'
import { Took } from './time.js'

const PAGE = 30
const FIGURES = ['Duration', 'Read', 'Written', 'Rejected']

/** The runs of one pipeline, or of all, a page at a time. */
export function History({ pipeline }: { pipeline?: string }): VNode {
  // One for each page that was turned.
  const [cursors, setCursors] = useState<readonly string[]>([])
  const filter = pipeline === undefined ? '' : path`&pipeline=${pipeline}`
  const before = cursors.length === 0 ? '' : path`&before=${cursors[cursors.length - 1]}`
  const page = useResource<PageOfRuns>(`runs?limit=${PAGE}${filter}${before}`)
  const next = page.data?.next
  const pager = (before || next) && (
    <span class="inline">
      <button type="button" disabled={!before} onClick={() => setCursors(cursors.slice(0, -1))}>
        Newer
      </button>
      <button type="button" disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
        Older
      </button>
    </span>
  )
  return (
    <Card title="History" aside={pager}>
      <Loaded from={page}>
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
