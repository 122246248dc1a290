import { createHmac } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { batchOf, changesOf, field, issuesOf, oldKeys, pushDown, run } from './processors.fixture.js'

const hmac = (key: string, text: string): string => createHmac('sha256', key).update(text).digest('hex')

test("hashes are Node's HMAC-SHA-256, at every length", async () => {
  const lengths = Array.from({ length: 200 }, (_, length) => 'x'.repeat(length < 190 ? length : length + 830))
  const key = fc.string({ unit: 'binary', minLength: 1, maxLength: 40, size: 'max' })
  const agrees = fc.asyncProperty(key, fc.array(fc.string({ unit: 'binary' })), async (key, more) => {
    const texts = [...lengths, ...more]
    const { rows } = await run('mask', { columns: ['a'], key }, batchOf(texts.map((a) => ({ a }))))
    expect(rows).toEqual(texts.map((text) => ({ a: hmac(key, text) })))
  })
  await fc.assert(agrees, { seed: 1, numRuns: 20 })
})

test('nulls stay null, and the clear text of the record is dropped', async () => {
  const plain = batchOf([{ a: 'secret' }, { a: null }])
  const input = { ...plain, origin: { source: 'a.csv', lines: Float64Array.of(2, 3), text: plain.columns[0] } }
  const { batch, rows } = await run('mask', { columns: ['a'], method: 'redact' }, input)
  expect(rows).toEqual([{ a: '***' }, { a: null }])
  expect(batch.origin?.text).toBeUndefined()
})

test('a hash needs a key', () => {
  expect(issuesOf('mask', { columns: ['a'] })[0]).toContain('is required to hash')
})

test('a masked key still finds its row, and a redacted one is refused', async () => {
  const input = changesOf([{ operation: 'update', row: { id: 30 }, before: { id: 3 } }])
  expect(oldKeys((await run('mask', { columns: ['id'], key: 'k' }, input)).batch)).toEqual([hmac('k', '3')])
  await expect(run('mask', { columns: ['id'], method: 'redact' }, input)).rejects.toMatchObject({
    code: 'config.key_lost',
  })
})

test('no filter is pushed onto the clear value', async () => {
  const filters = ['A', 'b'].map((column) => ({ column, operator: '==' as const, value: 'x' }))
  expect(await pushDown('mask', { columns: ['a'], key: 'k' }, { filters })).toMatchObject({
    filters: [filters[1]],
    types: [field('a', 'string')],
  })
})
