import { test } from 'node:test'
import { checkProcessor } from '@etl/testkit'
import plugin from '../src/processor.js'

test('my_type is a conforming processor', async () => {
  await checkProcessor({
    plugins: [plugin],
    config: { type: 'my_type', column: 'email' },
    input: [
      { id: 1, email: 'Ada@Example.com' },
      { id: 2, email: null },
    ],
    output: [
      { id: 1, email: 'ada@example.com' },
      { id: 2, email: null },
    ],
  })
})
