import type { VNode } from 'preact'
import type { Pipeline } from '../data/shapes.js'

/** What starts a pipeline. */
export function Schedule({ pipeline: { schedule, timezone, continuous, after } }: { pipeline: Pipeline }): VNode {
  if (schedule.length > 0) {
    return (
      <span>
        <code>{schedule.join(', ')}</code> {timezone && `in ${timezone}`}
      </span>
    )
  }
  return <span>{continuous ? 'Continuous' : after.length > 0 ? `After ${after.join(', ')}` : 'On request'}</span>
}
