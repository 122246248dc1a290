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
