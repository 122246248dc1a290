import { batchToRows, concatBatches, rowsToBatch } from '@etl/columns'
import type { Row } from '@etl/plugin-api'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createWaitingPieces } from './waiting-pieces.js'

const schema = {
  table: 't',
  fields: [
    { name: 'text', type: { kind: 'string' } },
    { name: 'flag', type: { kind: 'boolean' } },
    { name: 'count', type: { kind: 'int64' } },
    { name: 'share', type: { kind: 'float32' } },
  ],
} as const

const row = fc.record({
  text: fc.option(fc.string({ unit: 'grapheme' })),
  flag: fc.option(fc.boolean()),
  count: fc.option(fc.integer()),
  share: fc.option(fc.nat(1000)),
})
const piece = fc.record({
  partition: fc.constantFrom('a', 'b', 'c'),
  rows: fc.array(row, { minLength: 1, maxLength: 20 }),
  isPacked: fc.boolean(),
})
const asJson = (rows: readonly Row[]): Uint8Array[] => [Buffer.from(JSON.stringify(rows))]

test('each partition comes out in one stretch with its rows in order, packed or not', async () => {
  const waiting = createWaitingPieces(async (partition, batches) => ({
    partition,
    bytes: asJson(batchToRows(concatBatches(batches))),
    size: 0,
  }))
  const keepsOrder = fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
    for (const { partition, rows, isPacked } of pieces) {
      const sorted = rowsToBatch([rows[0], ...rows], schema)
      const loose = { sorted, partitions: [{ folder: partition, start: 1, end: sorted.length }] }
      waiting.add({ partition, bytes: asJson(rows), size: 0, loose: isPacked ? loose : undefined })
    }
    const drained: [string, Row][] = []
    for await (const { partition, bytes } of waiting.drain(schema)) {
      for (const found of JSON.parse(Buffer.concat(bytes).toString())) drained.push([partition, found])
    }
    const partitions = [...new Set(pieces.map(({ partition }) => partition))]
    const given = pieces.flatMap(({ partition, rows }) => rows.map((one) => [partition, one]))
    expect(drained).toEqual(partitions.flatMap((name) => given.filter(([partition]) => partition === name)))
  })
  await fc.assert(keepsOrder, { seed: 1 })
})
