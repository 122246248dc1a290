import { expect, test } from 'vitest'
import { retryDelay } from './retry-delay.js'

const lost = { code: 'sql.connection_lost', reason: 'the connection was lost' }

test('the wait doubles up to 30 seconds, and stays there however long the fault lasts', () => {
  const waits = [0, 1, 6, 7, 5000].map((retries) => retryDelay(250, retries, lost))
  expect(waits).toEqual([250, 500, 16_000, 30_000, 30_000])
})

test('a wait of zero stays zero', () => {
  expect(retryDelay(0, 5000, lost)).toBe(0)
})

test('a wait that the failure asks for is kept, also past the cap', () => {
  expect(retryDelay(250, 0, { ...lost, retryAfterMs: 120_000 })).toBe(120_000)
})
