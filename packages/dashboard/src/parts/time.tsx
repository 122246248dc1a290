import type { VNode } from 'preact'
import type { Run } from '../data/shapes.js'
import { Store, useStore } from '../data/store.js'
import { duration, fromNow, moment } from '../wording.js'

const ticks = new Store(0)
setInterval(() => ticks.set(ticks.value + 1), 1000)

export function When({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={moment(at)}>
      {useStore(ticks, () => fromNow(at, Date.now()))}
    </time>
  )
}

/** Goes on counting while a run has nothing to report. */
export function Took({ run: { status, seconds, started_at } }: { run: Run }): VNode {
  const taken = useStore(ticks, () =>
    status === 'running' ? Math.max(seconds ?? 0, Math.floor((Date.now() - Date.parse(started_at)) / 1000)) : seconds,
  )
  return <>{taken === undefined ? '–' : duration(taken)}</>
}
