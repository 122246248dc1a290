import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { test } from 'node:test'
import { checkSource } from '@etl/testkit'
import { stringify } from 'lossless-json'
import plugin from '../src/source.js'

test('my_type is a conforming source', async (t) => {
  // Stands in for the real system. A path that it does not know gets no answer.
  const bodies = new Map<string | undefined, string | undefined>()
  const server = createServer(({ url }, response) => bodies.has(url) && response.end(bodies.get(url)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  await checkSource({
    plugins: [plugin],
    without: ['binary', 'infinity', 'nan'],
    seed({ schema, rows }) {
      bodies.set(`/${schema.table}`, stringify(rows))
      return { type: 'my_type', url: `${origin}/${schema.table}`, token: 'test-token' }
    },
    stalled: () => ({ type: 'my_type', url: `${origin}/silent` }),
  })
})
