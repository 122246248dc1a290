import { inspect, isDeepStrictEqual } from 'node:util'
import { batchToRows, rowsToBatch, typeName } from '@etl/columns'
import type { Field, Row } from '@etl/plugin-api'
import type { Table } from './samples.js'

const SHOWN_DIFFERENCES = 8
const SHOWN_CHARACTERS = 160

export function show(value: unknown): string {
  const text = inspect(value, {
    breakLength: Number.POSITIVE_INFINITY,
    maxStringLength: 60,
    maxArrayLength: 8,
    compact: true,
  })
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text
}

/** A value may come in any form that converts to its type exactly, such as a date as text. */
export function sameCell(field: Field, expected: unknown, actual: unknown): boolean {
  if (isDeepStrictEqual(expected, actual ?? null)) return true
  try {
    const cell = field.type.kind === 'json' && typeof actual === 'string' ? JSON.parse(actual) : actual
    const [row] = batchToRows(rowsToBatch([{ [field.name]: cell }], { table: '', fields: [field] }))
    return isDeepStrictEqual(expected, row[field.name])
  } catch {
    return false
  }
}

/** Throws unless `actual` is the table's rows, each once, in any order. `when` opens the message. */
export function expectRows(when: string, { schema, rows }: Table, actual: readonly Row[]): void {
  const found = new Map<number, Row[]>()
  for (const row of actual) found.set(Number(row.id), [...(found.get(Number(row.id)) ?? []), row])

  const differences = rows.flatMap((row) => {
    const matches = found.get(Number(row.id)) ?? []
    found.delete(Number(row.id))
    if (matches.length === 0) return `id ${row.id} is missing`
    if (matches.length > 1) return `id ${row.id} came ${matches.length} times`
    return schema.fields
      .filter((field) => !sameCell(field, row[field.name], matches[0][field.name]))
      .map(
        ({ name, type }) =>
          `id ${row.id}, column "${name}" (${typeName(type)}): ${show(row[name])} became ${show(matches[0][name])}`,
      )
  })
  for (const [extra] of found.values()) differences.push(`${show(extra)} should not be there`)
  if (differences.length === 0) return

  const more = differences.length - SHOWN_DIFFERENCES
  const shown = [...differences.slice(0, SHOWN_DIFFERENCES), ...(more > 0 ? [`and ${more} more`] : [])]
  throw new Error(`${when}, the rows differ:\n${shown.join('\n')}`)
}
