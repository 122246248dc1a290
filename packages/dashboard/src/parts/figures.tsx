import type { VNode } from 'preact'
import type { Run } from '../data/shapes.js'
import { count } from '../wording.js'
import { Took } from './time.js'

export function Figures({ run }: { run: Run }): VNode {
  const counts = {
    Read: run.rows_read,
    Filtered: run.rows_filtered,
    Rejected: run.rows_rejected,
    Written: run.rows_written,
  }
  return (
    <dl class="figures">
      {Object.entries(counts).map(([name, rows]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class={name === 'Rejected' && rows > 0 ? 'flagged' : undefined}>{count(rows)}</dd>
        </div>
      ))}
      <div>
        <dt>Duration</dt>
        <dd>
          <Took run={run} />
        </dd>
      </div>
    </dl>
  )
}
