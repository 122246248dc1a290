import type { Failure } from '@etl/plugin-api'

const LONGEST_DELAY_MS = 30_000

/** How long to wait before the next attempt, after this many retries. */
export function retryDelay(firstMs: number, retries: number, { retryAfterMs }: Failure): number {
  return retryAfterMs ?? Math.min(firstMs * 2 ** retries, LONGEST_DELAY_MS)
}
