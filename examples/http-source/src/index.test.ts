import { createCatalog, createMemoryHistory, runPipeline } from '@etl/core'
import type { Row } from '@etl/plugin-api'
import { checkSource } from '@etl/testkit'
import { expect, test } from 'vitest'
import { startApi, TOKEN } from './api.fixture.js'
import { config } from './config.js'
import { fetchPage } from './fetch-page.js'
import plugin from './index.js'

const ROWS = Array.from({ length: 10 }, (_, at) => ({ id: at + 1 }))

async function load(url: string, options: object = {}): Promise<Row[]> {
  const loaded: Row[] = []
  const source = { type: 'http', url, token: TOKEN, ...options } as const
  const sink = { writeRows: (rows: Row[]): void => void loaded.push(...rows) }
  await runPipeline(createCatalog([plugin]), { source, sink, commit_every: 2 }, { history: createMemoryHistory() })
  return loaded
}

function firstPage(url: string, options: object = {}): Promise<unknown> {
  return fetchPage(config.parse({ url, token: TOKEN, ...options }), undefined, new AbortController().signal)
}

test('passes the conformance suite', async () => {
  const api = await startApi()
  const { skipped } = await checkSource({
    plugins: [plugin],
    without: ['binary', 'infinity', 'nan'],
    seed: ({ rows }) => ({ type: 'http', url: api.serve(rows), token: TOKEN }),
    stalled() {
      api.once(null, () => {})
      return { type: 'http', url: api.serve([]) }
    },
  })
  expect(Object.keys(skipped)).toEqual(['worker module'])
})

test('after a 429 the run goes on from the page that was refused', async () => {
  const api = await startApi()
  api.once('4', (response) => response.writeHead(429, { 'retry-after': '0' }).end())
  expect(await load(api.serve(ROWS))).toEqual(ROWS)
  expect(api.cursors).toEqual([null, '2', '4', '4', '6', '8'])
})

test.each([
  ['7', 7000],
  ['Wed, 01 Jan 2020 00:00:00 GMT', 0],
  ['soon', undefined],
])('Retry-After: %s asks core to wait %s ms', async (header, retryAfterMs) => {
  const api = await startApi()
  api.once(null, (response) => response.writeHead(503, { 'retry-after': header }).end())
  await expect(firstPage(api.serve(ROWS))).rejects.toMatchObject({ retryable: true, retryAfterMs })
})

test('a server that does not answer is a passing fault', async () => {
  const api = await startApi()
  api.once(null, () => {})
  const failure = { code: 'http.unreachable', retryable: true }
  await expect(firstPage(api.serve(ROWS), { timeout_seconds: 0.05 })).rejects.toMatchObject(failure)
})

test('a wrong token fails at once, and is not shown', async () => {
  const api = await startApi()
  const error = await load(api.serve(ROWS), { token: 'wrong-canary' }).catch((thrown) => thrown)
  expect(error.message).toContain('the server answered 401. Check `token`.')
  expect(error.message).not.toContain('canary')
  expect(api.cursors).toHaveLength(1)
})

test('rows and cursor may be nested', async () => {
  const api = await startApi()
  api.once(null, (response) => response.end('{"result":{"items":[{"id":9007199254740993}]},"page":{"next":""}}'))
  expect(await load(api.serve([]), { rows: 'result.items', next: 'page.next' })).toEqual([{ id: 9007199254740993n }])
})

test.each([
  ['<html>', 'the page is not JSON'],
  ['{"items":[]}', 'the page has no list at "data"'],
  ['{"data":[],"next":"4"}', 'the page has no cursor at "next_cursor"'],
  ['{"data":[],"next_cursor":"2"}', 'the server gave a cursor twice'],
])('the page %s fails the run', async (page, reason) => {
  const api = await startApi()
  api.once('2', (response) => response.end(page))
  await expect(load(api.serve(ROWS))).rejects.toThrow(reason)
})
