import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parsed, SEEDED, type, valuesOf } from '../columns.fixture.js'
import { cellsOf, parseCells, parseValue } from '../index.js'

const FLOAT = type('float64')

function read(texts: readonly string[]): unknown[] {
  const column = parseCells(cellsOf(parsed(type('string'), texts), texts.length), { type: FLOAT }, () => {})
  return valuesOf(FLOAT, column, texts.length)
}

const floats = fc.bigInt64Array({ size: 'medium' }).map(({ buffer }) => [...new Float64Array(buffer)])

test('a float of any size is read back from its digits', () => {
  const property = fc.property(floats, (values) => {
    const sure = values.filter((value) => value !== 0)
    expect(read(sure.map(String))).toEqual(sure)
  })
  fc.assert(property, SEEDED)
})

test('so are the powers of two and ten, and their neighbours', () => {
  const twos = Array.from({ length: 2098 }, (_, at) => 2 ** (at - 1074))
  const tens = Array.from({ length: 632 }, (_, at) => Number(`1e${at - 323}`))
  const bits = new BigInt64Array(Float64Array.from([...twos, ...tens]).buffer)
  for (const step of [-1n, 0n, 1n]) {
    const values = [...new Float64Array(bits.map((float) => float + step).buffer)]
    expect(read(values.map(String))).toEqual(values)
  }
})

test('digits that no float prints as are not rounded to one', () => {
  const property = fc.property(floats, fc.nat(9), (values, digit) => {
    const texts = values.map((value) => String(value).replace(/\d(?=e|$)/, String(digit)))
    expect(read(texts)).toEqual(texts.map((text) => parseValue(text, FLOAT) ?? null))
  })
  fc.assert(property, SEEDED)
})
