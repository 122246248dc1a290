import type { VNode } from 'preact'
import type { Run } from '../data/shapes.js'
import { moment } from '../wording.js'
import { runAddress } from './links.js'
import { toneOf } from './status.js'
import { When } from './time.js'

interface Props {
  readonly title: string
  /** Oldest first, and at least two. */
  readonly runs: readonly Run[]
  measure(run: Run): number
  word(value: number): string
}

/** A bar for each run, from zero. The table below it has the same figures and links, for the keyboard. */
export function Plot({ title, runs, measure, word }: Props): VNode {
  const most = Math.max(...runs.map(measure))
  return (
    <figure class="plot">
      <figcaption>
        {title} <span class="muted">up to {word(most)}</span>
      </figcaption>
      <div class="bars" aria-hidden="true">
        {runs.map((run) => (
          <a
            key={run.id}
            href={runAddress(run)}
            tabIndex={-1}
            class={toneOf(run.status)}
            title={`${run.pipeline}, ${moment(run.started_at)}: ${run.status}, ${word(measure(run))}`}
          >
            <span style={{ height: `${most && (measure(run) / most) * 100}%` }} />
          </a>
        ))}
      </div>
      <div class="axis muted">
        <When at={runs[0].started_at} />
        <When at={runs[runs.length - 1].started_at} />
      </div>
    </figure>
  )
}
