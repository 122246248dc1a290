import { ColumnBuilder, castColumn, formatColumn, isFloat, isInteger, type TextColumn, type Value } from '@etl/columns'
import type { Scalar } from '@etl/connector-sql/dialect'
import type { Column, DataType, Field } from '@etl/plugin-api'

const STRING: DataType = { kind: 'string' }
const GUESSES: readonly DataType[] = [{ kind: 'int64' }, { kind: 'float64' }, { kind: 'binary' }, STRING]
const EXACT = BigInt(Number.MAX_SAFE_INTEGER)

type Rows = readonly (readonly (Scalar | null)[])[]

/** For each type that SQLite stores as it is: the value, or nothing if it does not fit. */
const STORED: Partial<Record<DataType['kind'], (value: Scalar) => Value | undefined>> = {
  int64: (value) => (typeof value === 'bigint' ? value : undefined),
  boolean: (value) => (value === 1n || value === 0n ? value === 1n : undefined),
  binary: (value) => (typeof value === 'object' ? value : undefined),
  string: (value) => (typeof value === 'object' ? undefined : String(value)),
  float32: (value) =>
    value === 'NaN' ? Number.NaN : typeof value === 'number' && Math.fround(value) === value ? value : undefined,
  float64(value) {
    if (typeof value === 'bigint') return value <= EXACT && value >= -EXACT ? Number(value) : undefined
    return value === 'NaN' ? Number.NaN : typeof value === 'number' ? value : undefined
  },
}

/** One column of the rows, in the field's type or else a wider one. Nothing fits blobs mixed with other values. */
export function fitColumn(field: Field, rows: Rows, at: number): { field: Field; column: Column } | undefined {
  const empty = field.inferred === 'empty' && rows.some((row) => row[at] !== null)
  const wider = isInteger(field.type) || isFloat(field.type) ? [GUESSES[1], STRING] : [STRING]
  for (const type of empty ? GUESSES : [field.type, ...wider]) {
    const column = build(type, rows, at)
    if (!column) continue
    return { field: !empty && type === field.type ? field : { name: field.name, type, inferred: 'values' }, column }
  }
  return undefined
}

function build(type: DataType, rows: Rows, at: number): Column | undefined {
  const convert = STORED[type.kind]
  if (!convert) return parse(type, rows, at)
  const builder = new ColumnBuilder(type, rows.length)
  for (const row of rows) {
    const stored = row[at]
    const value = stored === null ? null : convert(stored)
    if (value === undefined) return undefined
    builder.append(value)
  }
  return builder.finish()
}

/** Text is taken for a date, time or uuid only when it would be written back letter for letter. */
function parse(type: DataType, rows: Rows, at: number): Column | undefined {
  const text = build(STRING, rows, at)
  if (!text) return undefined
  let fits = true
  const column = castColumn({ name: '', type: STRING }, text, rows.length, type, () => {
    fits = false
  })
  if (!fits || type.kind === 'decimal' || type.kind === 'json') return fits ? column : undefined
  const bytes = ({ values, offsets }: TextColumn): Uint8Array => values.subarray(offsets[0], offsets[rows.length])
  const written = formatColumn(type, column, rows.length)
  return Buffer.compare(bytes(written as TextColumn), bytes(text as TextColumn)) === 0 ? column : undefined
}
