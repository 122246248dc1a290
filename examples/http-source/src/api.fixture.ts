import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Row } from '@etl/plugin-api'
import { stringify } from 'lossless-json'
import { onTestFinished } from 'vitest'

export const TOKEN = 'canary-token-7'

interface Api {
  /** The cursor of each request so far. */
  readonly cursors: (string | null)[]
  /** Serves these rows in five pages, and returns their URL. */
  serve(rows: readonly Row[]): string
  /** Answers the next request for this cursor in another way. */
  once(cursor: string | null, answer: (response: ServerResponse) => void): void
}

/** A paged API on loopback, for one test. */
export async function startApi(): Promise<Api> {
  const tables: (readonly Row[])[] = []
  const cursors: (string | null)[] = []
  const answers = new Map<string | null, (response: ServerResponse) => void>()
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', origin)
    const cursor = searchParams.get('cursor')
    cursors.push(cursor)
    const answer = answers.get(cursor)
    answers.delete(cursor)
    if (answer) return answer(response)
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end()
    const rows = tables[Number(pathname.slice(1))]
    const start = Number(cursor)
    const end = start + Math.ceil(rows.length / 5)
    response.end(stringify({ data: rows.slice(start, end), next_cursor: end < rows.length ? String(end) : null }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const origin: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    cursors,
    serve: (rows) => `${origin}/${tables.push(rows) - 1}`,
    once: (cursor, answer) => answers.set(cursor, answer),
  }
}
