import { toFailure } from '@etl/core/edge'
import type { Batch, Failure, RejectRow } from '@etl/plugin-api'

/** `RejectRow` cannot wait for another process, so its calls are recorded and played back there. */
export interface Rejection {
  /** Its index among the batches that were given, if it is one of them. */
  readonly batch: number | Batch
  readonly row: number
  readonly failure: Failure
}

export function recordRejects(given: readonly Batch[], rejections: Rejection[]): RejectRow {
  return (batch, row, failure) => {
    const index = given.indexOf(batch)
    rejections.push({ batch: index < 0 ? batch : index, row, failure: toFailure(failure) })
  }
}

export function replayRejects(given: readonly Batch[], rejections: readonly Rejection[], reject: RejectRow): void {
  for (const { batch, row, failure } of rejections)
    reject(typeof batch === 'number' ? given[batch] : batch, row, failure)
}
