import type { Batch, Failure, RejectRow } from '@etl/plugin-api'
import { takeBatch } from './batch.js'
import { rowsWhere } from './take.js'

/** Gathers the rows that work on whole columns refuses, so that each is rejected once, and in order. */
export class Refusals {
  private readonly failures = new Map<number, Failure>()

  /** A row keeps its first failure. */
  readonly add = (row: number, failure: Failure): void => {
    if (!this.failures.has(row)) this.failures.set(row, failure)
  }

  /**
   * Rejects the refused rows as they stand in `input`, and returns `output` without them. With `keep`, a byte for each
   * row, the rows that have a zero there are left out too.
   */
  settle(input: Batch, output: Batch, reject: RejectRow, keep?: Uint8Array): Batch {
    if (!keep && this.failures.size === 0) return output
    const mask = keep ?? new Uint8Array(input.length).fill(1)
    for (const [row, failure] of [...this.failures].sort(([a], [b]) => a - b)) {
      reject(input, row, failure)
      mask[row] = 0
    }
    return mask.includes(0) ? takeBatch(output, rowsWhere(mask)) : output
  }
}
