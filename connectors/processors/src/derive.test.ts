import { typeName } from '@etl/columns'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { batchOf, changesOf, field, held, issuesOf, oldKeys, run } from './processors.fixture.js'

const fields = [
  field('price', 'decimal(8,2)'),
  field('at', 'timestamp'),
  held('typed', 'int64'),
  held('day', 'date', { spelling: { format: 'dd.MM.yyyy' } }),
  field('none', 'int32'),
]
const order = batchOf(
  [
    {
      price: '19.99',
      at: '1969-12-28 23:04:05.5',
      typed: '4.6',
      day: '01.03.2024',
      name: '\u00a0 Größe 🙂\t',
      qty: 3,
      weight: 1.005,
    },
  ],
  { fields },
)

test.each<[unknown, string, unknown]>([
  [{ value: 'EUR' }, 'string', 'EUR'],
  [0.19, 'decimal(3,2)', '0.19'],
  [{ concat: ['qty', 'none', { value: 'x' }, 'price'], separator: ' ' }, 'string', '3 x 19.99'],
  [{ concat: ['none', 'none'] }, 'string', null],
  [{ upper: { trim: 'name' } }, 'string', 'GRÖSSE 🙂'],
  [{ lower: { value: 'A@Z[' } }, 'string', 'a@z['],
  [{ substring: 'name', start: 5, length: 2 }, 'string', 'öß'],
  [{ substring: 'name', start: -2 }, 'string', '🙂\t'],
  [{ coalesce: ['none', 0] }, 'int32', 0],
  [{ coalesce: ['none', 'price'] }, 'decimal(12,2)', '19.99'],
  [{ multiply: ['price', 'qty', 1.19] }, 'decimal(38,4)', '71.3643'],
  [{ subtract: ['qty', 5, 1] }, 'int64', -3],
  [{ add: ['qty', 'none'] }, 'int64', null],
  [{ add: ['weight', 1] }, 'float64', 2.005],
  [{ multiply: ['typed', 3] }, 'string', '13.8'],
  [{ divide: ['qty', 2] }, 'float64', 1.5],
  [{ divide: ['price', -2], scale: 2 }, 'decimal(38,2)', '-10.00'],
  [{ modulo: ['price', 'qty'] }, 'decimal(38,2)', '1.99'],
  [{ round: 'weight', scale: 2 }, 'decimal(38,2)', '1.01'],
  [{ round: 'typed' }, 'int64', 5],
  [{ year: 'at' }, 'int32', 1969],
  [{ weekday: 'at' }, 'int32', 7],
  [{ second: 'at' }, 'int32', 5],
  [{ date: 'at' }, 'date', '1969-12-28'],
  [{ month: 'day' }, 'int32', 3],
  [{ when: { column: 'qty', operator: '>', value: 5 }, use: { divide: [1, 0] }, otherwise: 0 }, 'float64', 0],
])('%j is the %s %j', async (expression, type, expected) => {
  const { batch, rows } = await run('derive', { columns: { x: expression } }, order)
  expect(rows[0].x).toBe(expected)
  expect(typeName(batch.schema.fields[batch.columns.length - 1].type)).toBe(type)
})

test('a column is replaced where it stands, and later ones see it', async () => {
  const { rows } = await run(
    'derive',
    { columns: { a: { add: ['a', 1] }, c: { multiply: ['a', 'b'] } } },
    batchOf([{ a: 1, b: 5 }]),
  )
  expect(JSON.stringify(rows)).toBe('[{"a":2,"b":5,"c":10}]')
})

test('exact arithmetic agrees with BigInt, in typed columns and in text', async () => {
  const number = fc
    .tuple(fc.bigInt(-(10n ** 18n), 10n ** 18n), fc.bigInt(0n, 60n))
    .map(([value, bits]) => value >> bits)
  const columns = {
    sum: { add: ['a', 'b'] },
    product: { multiply: ['a', 'b'] },
    rest: { modulo: ['a', 'b'] },
    quotient: { divide: ['a', 'b'], scale: 0 },
  }
  const agrees = fc.asyncProperty(
    number,
    number.filter(Boolean),
    fc.constantFrom('decimal(38,0)', 'string'),
    async (a, b, type) => {
      const input = batchOf([{ a: String(a), b: String(b) }], { fields: [field('a', type), field('b', type)] })
      const [row] = (await run('derive', { columns }, input)).rows
      expect([row.sum, row.product, row.rest]).toEqual([a + b, a * b, a % b].map(String))
      expect(row.quotient).toBe(String(a / b + (2n * (a % b)) / b))
    },
  )
  await fc.assert(agrees, { seed: 1, numRuns: 1000 })
})

test('overflow, division by zero and words reject their rows', async () => {
  const input = batchOf([
    { a: 2n ** 62n, b: '1' },
    { a: 1, b: '0' },
    { a: 1, b: 'x' },
    { a: 1, b: '4' },
  ])
  const { rows, rejected } = await run(
    'derive',
    { columns: { twice: { multiply: ['a', 2] }, part: { divide: ['a', 'b'], scale: 2 } } },
    input,
  )
  expect(rejected).toEqual(['0: the result is too large for int64', '1: division by zero', '2: "x" is not a number'])
  expect(rows).toEqual([{ a: 1, b: '4', twice: 2, part: '0.25' }])
})

test.each([
  [
    { add: ['qty', { upper: 'nmae' }] },
    'columns.x.add[1].upper: there is no column "nmae" in "t". Did you mean "name"?',
  ],
  [{ add: ['qty', 'day'] }, 'columns.x.add[1]: a number is needed here, not a value of type date'],
  [{ year: 'qty' }, 'a date or timestamp is needed'],
  [{ divide: ['price', 3] }, 'scale: 2'],
  [{ coalesce: ['at', 'qty'] }, 'cannot hold both timestamp and int64'],
])('%j is refused', async (expression, message) => {
  await expect(run('derive', { columns: { x: expression } }, order)).rejects.toThrow(message)
})

test('a function stands alone, with its own settings', () => {
  expect(issuesOf('derive', { columns: { x: { upper: 'a', lower: 'a' } } })[0]).toContain('cannot stand beside')
  expect(issuesOf('derive', { columns: { x: { upper: 'a', scale: 2 } } })).toEqual(['goes only with round or divide'])
})

test('in changes, a result follows its inputs', async () => {
  const input = changesOf([
    { operation: 'update', row: { id: 30 }, before: { id: 3 } },
    { operation: 'update', row: { id: 4, a: 'x' } },
    { operation: 'insert', row: { id: 5, a: 'x', b: 'y' } },
  ])
  const { batch, rows, rejected } = await run(
    'derive',
    { columns: { id: { add: ['id', 100] }, ab: { concat: ['a', 'b'] } } },
    input,
  )
  expect(rows).toEqual([{ id: 130 }, { id: 105, a: 'x', b: 'y', ab: 'xy' }])
  expect(oldKeys(batch)).toEqual([103, 105])
  expect(rejected).toEqual([expect.stringMatching(/^1: .*did not send it/)])
})

test('upper and lower change only the letters of ASCII text', async () => {
  const a = String.fromCharCode(...Array(128).keys())
  const { rows } = await run('derive', { columns: { up: { upper: 'a' }, low: { lower: 'a' } } }, batchOf([{ a }]))
  expect(rows).toEqual([{ a, up: a.toUpperCase(), low: a.toLowerCase() }])
})
