import { test } from 'node:test'
import { checkFormat } from '@etl/testkit'
import plugin from '../src/format.js'

test('my_type is a conforming format', async () => {
  await checkFormat({ plugins: [plugin], reader: { type: 'my_type' }, writer: { type: 'my_type' } })
})
