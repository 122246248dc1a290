import type { Batch } from '@etl/plugin-api'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { batchOf, cells, columnOf, field, SEEDED, type, VALUES, valuesOf } from './columns.fixture.js'
import {
  batchToRows,
  changesToBatch,
  concatBatches,
  concatColumns,
  placeOf,
  sliceBatch,
  takeBatch,
  takeColumn,
} from './index.js'

test.each(Object.keys(VALUES))('columns of %s are joined, and their rows taken', (name) => {
  const of = type(name)
  const agrees = fc.property(cells(name), cells(name), fc.array(fc.nat(40)), (first, second, picks) => {
    const all = [...first, ...second]
    const joined = concatColumns(of, [columnOf(of, first), columnOf(of, second)], [first.length, second.length])
    const rows = [...picks.filter((row) => row < all.length), ...all.keys()]
    expect(valuesOf(of, takeColumn(of, joined, Int32Array.from(rows)), rows.length)).toEqual(
      rows.map((row) => all[row]),
    )
  })
  fc.assert(agrees, { ...SEEDED, numRuns: 100 })
})

test('rows keep their place in the input', () => {
  const batch: Batch = {
    ...batchOf([field('a', 'int32')], [['1', '2', '3']]),
    origin: { source: 'a.csv', lines: Float64Array.of(2, 5, 6) },
  }
  const parts = [takeBatch(batch, Int32Array.of(2)), sliceBatch(batch, 0, 2)]
  expect(placeOf(parts, 2)).toEqual({ source: 'a.csv', line: 5 })
  expect(placeOf([concatBatches(parts)], 0)).toEqual({ source: 'a.csv', line: 6 })
})

test('changes keep their operations, old keys and unchanged cells', () => {
  const schema = { table: 't', fields: [field('id', 'int64'), field('text', 'string')], key: ['id'], changes: true }
  const insert = changesToBatch([{ operation: 'insert', row: { id: 3, text: 'a' } }], schema)
  const update = changesToBatch([{ operation: 'update', row: { id: 30 }, before: { id: 3 }, position: '0/1' }], schema)
  const batch = takeBatch(concatBatches([insert, update]), Int32Array.of(1, 0))
  expect(batchToRows(batch)).toEqual([{ id: 30 }, { id: 3, text: 'a' }])
  expect([...(batch.changes?.operations ?? [])]).toEqual([1, 0])
  expect([...(batch.columns[0].before?.values ?? [])]).toEqual([3n, 3n])
})
