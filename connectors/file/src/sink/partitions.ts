import { concatBatches, formatValue, getValue, keyOf, requireField, takeBatch } from '@etl/columns'
import type { Batch, Schema } from '@etl/plugin-api'
import { escapeName, NULL_PARTITION } from '../paths.js'

export function partitionColumns(schema: Schema, names: readonly string[]): number[] {
  return names.map((name, at) => requireField(schema, name, ['partition_by', at]))
}

/** The rows of each `key=value/` folder, in their order. The files keep those columns, so that types survive. */
export function* partition(batches: readonly Batch[], names: readonly string[]): Generator<[string, Batch]> {
  const batch = concatBatches(batches)
  const columns = partitionColumns(batch.schema, names)
  const groups = new Map<string, number[]>()
  for (let row = 0; row < batch.length; row++) {
    const key = keyOf(batch, columns, row)
    const group = groups.get(key)
    if (group) group.push(row)
    else groups.set(key, [row])
  }
  for (const rows of groups.values()) {
    const folder = columns.map((column) => folderName(batch, column, rows[0])).join('')
    yield [folder, takeBatch(batch, Int32Array.from(rows))]
  }
}

function folderName({ schema, columns }: Batch, column: number, row: number): string {
  const { name, type } = schema.fields[column]
  const value = getValue(type, columns[column], row)
  if (value === null) return `${escapeName(name)}=${NULL_PARTITION}/`
  const text = escapeName(formatValue(value, type))
  return `${escapeName(name)}=${text === NULL_PARTITION ? `%5F${text.slice(1)}` : text}/`
}
