import type { Failure } from '@etl/plugin-api'

const LONGEST_DELAY_MS = 30_000

/** How long to wait before the next attempt, after this many retries. */
export function retryDelay(firstMs: number, retries: number, { retryAfterMs }: Failure): number {
  // An endless run would reach an infinite factor, and zero times that is NaN.
  return retryAfterMs ?? Math.min(firstMs * 2 ** Math.min(retries, 32), LONGEST_DELAY_MS)
}
