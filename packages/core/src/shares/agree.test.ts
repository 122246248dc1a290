import { mergeSchemas, parseType } from '@etl/columns'
import type { DataType, Schema } from '@etl/plugin-api'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Stage, stageAlike } from './agree.js'
import type { StagedShare } from './task.js'

const field = fc.record({
  name: fc.constantFrom('a', 'b', 'c'),
  type: fc.constantFrom('int64', 'float64', 'date', 'string').map((name) => parseType(name) as DataType),
  inferred: fc.constant('values' as const),
})
const schema = fc
  .uniqueArray(field, { minLength: 1, selector: ({ name }) => name })
  .map((fields) => ({ table: 't', fields }))

function staged(table: Schema): StagedShare {
  const totals = { read: 0, rejected: 0, steps: [], tables: [] }
  return {
    sources: [table],
    outputs: [table],
    receipts: { sink: null, rejects: null },
    records: [],
    rejectSample: [],
    totals,
  }
}

test('every share ends with the schema that one pass in source order finds', async () => {
  const property = fc.asyncProperty(fc.array(schema, { minLength: 1, maxLength: 6 }), async (own) => {
    const stage: Stage = async (share, { sources: [known] }) =>
      staged(known ? mergeSchemas(known, own[share]) : own[share])
    const inOnePass = own.reduce<Schema>((known, next) => mergeSchemas(known, next), own[0])
    for (const outcome of await stageAlike(own.length, stage, false)) expect(outcome).toEqual(staged(inOnePass))
  })
  await fc.assert(property, { seed: 9, numRuns: 300 })
})

test('the failure that comes first in source order is thrown, however late it arrives', async () => {
  const stage: Stage = (share) =>
    new Promise((resolve) =>
      setTimeout(resolve, share ? 0 : 5, { failure: { code: 'data.bad', reason: `share ${share}` } }),
    )
  await expect(stageAlike(2, stage, false)).rejects.toThrow('share 0')
})
