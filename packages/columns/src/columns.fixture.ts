import type { Batch, Column, DataType, Field } from '@etl/plugin-api'
import fc from 'fast-check'
import { ColumnBuilder, formatValue, getValue, parseType, parseValue, type Value } from './index.js'

export const SEEDED = { seed: 1, numRuns: 200 }

export function type(name: string): DataType {
  return parseType(name) as DataType
}

export function field(name: string, typeName: string, more: Partial<Field> = {}): Field {
  return { name, type: type(typeName), ...more }
}

export function columnOf(of: DataType, values: readonly (Value | null)[]): Column {
  const builder = new ColumnBuilder(of)
  for (const value of values) builder.append(value)
  return builder.finish()
}

export function parsed(of: DataType, texts: readonly (string | null)[]): Column {
  return columnOf(
    of,
    texts.map((text) => (text === null ? null : (parseValue(text, of) as Value))),
  )
}

export function valuesOf(of: DataType, column: Column, length: number): (Value | null)[] {
  return Array.from({ length }, (_, row) => getValue(of, column, row))
}

export function textsOf(of: DataType, column: Column, length: number): (string | null)[] {
  return valuesOf(of, column, length).map((value) => (value === null ? null : formatValue(value, of)))
}

export function batchOf(fields: readonly Field[], columns: readonly (readonly (string | null)[])[]): Batch {
  return {
    kind: 'batch',
    schema: { table: 't', fields },
    length: columns[0].length,
    columns: columns.map((texts, at) => parsed(fields[at].type, texts)),
  }
}

const upTo = (max: bigint): fc.Arbitrary<bigint> => fc.bigInt(-max, max)
const anySize = (max: bigint): fc.Arbitrary<bigint> =>
  fc
    .tuple(upTo(max), fc.bigInt(0n, 126n), fc.boolean())
    .map(([value, bits, cut]) => (cut ? value / (1n << (bits % 64n)) : value))
const shortDecimal = fc
  .tuple(anySize(10n ** 16n), fc.integer({ min: -22, max: 3 }))
  .map(([digits, power]) => Number(`${digits}e${power}`))
const moment = fc.oneof(
  anySize(2n ** 63n - 1n),
  upTo(10n ** 5n).map((days) => days * 86_400_000_000n),
)

/** Every type, with values from all over its range. */
export const VALUES: Readonly<Record<string, fc.Arbitrary<Value>>> = {
  boolean: fc.boolean(),
  int32: fc.oneof(fc.integer(), fc.integer({ min: -2, max: 2 })),
  int64: fc.oneof(anySize(2n ** 63n - 1n), fc.constantFrom(-(2n ** 63n), -(2n ** 32n), 2n ** 53n)),
  float32: fc.oneof(fc.float(), shortDecimal.map(Math.fround)),
  float64: fc.oneof(fc.double(), shortDecimal),
  'decimal(12,2)': anySize(10n ** 12n - 1n),
  'decimal(38,0)': fc.oneof(anySize(10n ** 38n - 1n), anySize(10n ** 17n)),
  'decimal(38,24)': fc.oneof(anySize(10n ** 38n - 1n), anySize(10n ** 17n)),
  date: fc.oneof(fc.integer({ min: -(2 ** 31) + 1 }), fc.integer({ min: -800_000, max: 3_000_000 })),
  time: fc.bigInt(0n, 86_400_000_000n),
  timestamp: moment,
  timestamptz: moment,
  timestamp_ns: moment,
  string: fc.string({ unit: 'binary', maxLength: 70 }),
  json: fc.json({ maxDepth: 2 }),
  uuid: fc.uint8Array({ minLength: 16, maxLength: 16 }),
  binary: fc.uint8Array({ maxLength: 70 }),
}

export function cells(name: string): fc.Arbitrary<(Value | null)[]> {
  return fc.array(fc.option(VALUES[name]), { maxLength: 20 })
}
