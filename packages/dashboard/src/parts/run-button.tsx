import type { VNode } from 'preact'
import { path, send } from '../data/api.js'
import type { Run } from '../data/shapes.js'
import { useAction } from '../data/use-action.js'
import { Problem } from './page.js'

interface Props {
  readonly pipeline: string
  /** The run that is under way, which it then cancels. */
  readonly current?: Run
  readonly isPrimary?: boolean
}

/** One button for both, so that it keeps the keyboard's focus when a run starts or ends. */
export function RunButton({ pipeline, current, isPrimary }: Props): VNode {
  const { act, isBusy, error } = useAction()
  const [label, route] = current
    ? ['Cancel', path`runs/${current.id}/cancel`]
    : ['Run', path`pipelines/${pipeline}/run`]
  return (
    <div class="action">
      <button
        type="button"
        class={isPrimary && !current ? 'primary' : undefined}
        aria-label={`${label} ${pipeline}`}
        aria-disabled={isBusy}
        // The second half of a double click would cancel what the first started.
        onClick={({ detail }) => detail < 2 && act(() => send(route, { method: 'POST' }))}
      >
        {label}
      </button>
      <Problem message={error} />
    </div>
  )
}
