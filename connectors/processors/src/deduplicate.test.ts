import fc from 'fast-check'
import { expect, test } from 'vitest'
import { apply, batchOf, changesOf, field, processor, run } from './processors.fixture.js'

test('keeps the first of each, through any commits and roll-backs', async () => {
  const cell = fc.constantFrom(null, '', '\0', 'a', 'ab', 'b', 'é'.repeat(9))
  const round = fc.record({
    rows: fc.array(fc.record({ a: cell, b: cell })),
    end: fc.constantFrom('commit', 'rollBack', 'go on'),
  })
  const agrees = fc.asyncProperty(fc.array(round), async (rounds) => {
    const instance = await processor('deduplicate', {})
    let committed = new Set<string>()
    let seen = new Set<string>()
    for (const { rows, end } of rounds) {
      const firsts = rows.filter((row) => !seen.has(JSON.stringify(row)) && seen.add(JSON.stringify(row)))
      expect(
        (await apply(instance, batchOf(rows, { fields: [field('a', 'string'), field('b', 'string')] }))).rows,
      ).toEqual(firsts)
      if (end === 'commit') committed = new Set(seen)
      if (end === 'rollBack') seen = new Set(committed)
      if (end !== 'go on') instance[end]?.()
    }
  })
  await fc.assert(agrees, { seed: 1, numRuns: 200 })
})

test('holds many keys, and very long ones', async () => {
  const long = 'x'.repeat(1_500_000)
  const values = [long, ...Array.from({ length: 100_000 }, (_, n) => `customer ${n}`), `${long}y`, 'last']
  const input = batchOf(values.map((a) => ({ a })))
  const instance = await processor('deduplicate', {})
  expect((await apply(instance, input)).batch.length).toBe(values.length)
  instance.rollBack?.()
  expect((await apply(instance, input)).batch.length).toBe(values.length)
  expect((await apply(instance, input)).batch.length).toBe(0)
})

test('a key is still known after its column widens', async () => {
  const instance = await processor('deduplicate', {})
  await apply(
    instance,
    batchOf([{ n: 10, day: '2024-03-01' }], { fields: [field('n', 'int64'), field('day', 'date')] }),
  )
  const fields = [field('n', 'decimal(21,2)'), field('day', 'timestamp'), field('added', 'string')]
  const { rows } = await apply(
    instance,
    batchOf(
      [
        { n: 10, day: '2024-03-01' },
        { n: 1, day: '2024-03-01' },
      ],
      { fields },
    ),
  )
  expect(rows.map(({ n }) => n)).toEqual(['1.00'])
})

test('fails at its memory limit, and refuses changes', async () => {
  const input = batchOf(Array.from({ length: 100_000 }, (_, n) => ({ n })))
  await expect(run('deduplicate', { max_memory_mb: 2 }, input)).rejects.toThrow('limit of 2 MB')
  await expect(run('deduplicate', {}, changesOf([{ operation: 'delete', row: { id: 1 } }]))).rejects.toThrow(
    'are changes',
  )
})
