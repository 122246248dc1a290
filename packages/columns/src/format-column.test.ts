import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cells, columnOf, parsed, SEEDED, textsOf, type, VALUES, valuesOf } from './columns.fixture.js'
import { formatColumn } from './index.js'

test.each(Object.keys(VALUES))('a column of %s is written as its values are, one by one', (name) => {
  const agrees = fc.property(cells(name), (values) => {
    const column = columnOf(type(name), values)
    const text = formatColumn(type(name), column, values.length)
    expect(valuesOf(type('string'), text, values.length)).toEqual(textsOf(type(name), column, values.length))
  })
  fc.assert(agrees, { ...SEEDED, numRuns: 1000 })
})

test.each([
  ['float64', ['0', '-0', '0.1', '0.30000000000000004', '0.000001', '1e-7', '1e+21', '999999999999999', '100', 'NaN']],
  ['timestamptz', ['1969-12-31T23:59:59.999999Z', '12345-01-01T00:00:00Z', 'infinity']],
  ['timestamp_ns', ['2024-03-01T10:00:00.000000001', '-infinity']],
])('the edges of %s', (name, texts) => {
  const text = formatColumn(type(name), parsed(type(name), texts), texts.length, { iso: true })
  expect(valuesOf(type('string'), text, texts.length)).toEqual(texts)
})

function expectDigitsOfString(floats: readonly number[]): void {
  const text = formatColumn(type('float64'), { values: Float64Array.from(floats) }, floats.length)
  const expected = floats.map((float) => (Object.is(float, -0) ? '-0' : String(float)))
  expect(valuesOf(type('string'), text, floats.length)).toEqual(expected)
}

test('a float has the digits that JavaScript gives it', () => {
  const anyBits = fc.bigInt64Array({ size: 'medium' }).map(({ buffer }) => [...new Float64Array(buffer)])
  const computed = fc.tuple(fc.integer(), fc.integer({ min: -30, max: 30 })).map(([n, power]) => (n / 7) * 10 ** power)
  const typed = fc
    .tuple(fc.maxSafeInteger(), fc.integer({ min: -30, max: 30 }))
    .map(([n, power]) => Number(`${n}e${power}`))
  const mixed = fc.array(fc.oneof(computed, typed, fc.float(), fc.double()), { size: 'medium' })
  fc.assert(fc.property(fc.oneof(anyBits, mixed), expectDigitsOfString), { ...SEEDED, numRuns: 1000 })
})

test('so have the powers of two and ten, and their neighbours', () => {
  const twos = Array.from({ length: 2098 }, (_, at) => 2 ** (at - 1074))
  const tens = Array.from({ length: 632 }, (_, at) => Number(`1e${at - 323}`))
  const bits = new BigInt64Array(Float64Array.from([...twos, ...tens]).buffer)
  for (const step of [-1n, 0n, 1n])
    expectDigitsOfString([...new Float64Array(bits.map((float) => float + step).buffer)])
})

test('so have floats that break with the few places of the rows before', () => {
  expectDigitsOfString([...Array(100).fill(1.25), 0, -0, 1.125, 1e-7, 0.1 + 0.2, 1e15, 1e21, -Infinity, Number.NaN])
})
