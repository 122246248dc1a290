import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import type { Row } from '@etl/plugin-api'
import { checkSink } from '@etl/testkit'
import { isSafeNumber, parse } from 'lossless-json'
import plugin from '../src/sink.js'

test('my_type is a conforming sink', async (t) => {
  // Stands in for the real system. A path that it does not know gets no answer.
  const tables = new Map<string | undefined, Row[]>()
  const server = createServer(async (request, response) => {
    const rows = tables.get(request.url)
    if (!rows) return
    rows.push(
      ...(parse(await text(request), null, (digits) => (isSafeNumber(digits) ? Number(digits) : digits)) as Row[]),
    )
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  await checkSink({
    plugins: [plugin],
    target(table) {
      const rows: Row[] = []
      tables.set(`/${table}`, rows)
      return { config: { type: 'my_type', url: `${origin}/${table}`, token: 'test-token' }, read: () => rows }
    },
    stalled: () => ({ type: 'my_type', url: `${origin}/silent` }),
  })
})
