import {
  concatBatches,
  formatColumn,
  formatValue,
  getValue,
  hashRows,
  isValid,
  release,
  requireField,
  type TextColumn,
  takeBatch,
} from '@etl/columns'
import type { Batch, Schema } from '@etl/plugin-api'
import { escapeName, NULL_PARTITION } from '../paths.js'

export function partitionColumns(schema: Schema, names: readonly string[]): number[] {
  return names.map((name, at) => requireField(schema, name, ['partition_by', at]))
}

export interface Partitioned {
  /** A copy of the rows, those of each partition together and in their order. */
  readonly sorted: Batch
  readonly partitions: readonly { readonly folder: string; readonly start: number; readonly end: number }[]
}

/** Sorts rows by their `key=value/` folder. The files keep those columns, so that types survive. */
export function partition(batches: readonly Batch[], names: readonly string[]): Partitioned {
  const batch = concatBatches(batches.map((part) => ({ ...part, origin: undefined })))
  const columns = partitionColumns(batch.schema, names)
  const order = new Int32Array(batch.length)
  let end = 0
  const partitions = groupRows(batch, columns).map((rows) => {
    order.set(rows, end)
    end += rows.length
    return { folder: columns.map((at) => folderName(batch, at, rows[0])).join(''), start: end - rows.length, end }
  })
  const sorted = takeBatch(batch, order)
  release(batch, batches)
  return { sorted, partitions }
}

function groupRows(batch: Batch, columns: number[]): number[][] {
  const hashes = hashRows(batch, columns)
  const texts = columns.map((at) => formatColumn(batch.schema.fields[at].type, batch.columns[at], batch.length))
  const byHash = new Map<number, number[][]>()
  for (let row = 0; row < batch.length; row++) {
    const candidates = byHash.get(hashes[row])
    const group = candidates?.find((rows) => texts.every((text) => sameCell(text, rows[0], row)))
    if (group) group.push(row)
    else byHash.set(hashes[row], [...(candidates ?? []), [row]])
  }
  return [...byHash.values()].flat()
}

function sameCell(column: TextColumn, a: number, b: number): boolean {
  if (!isValid(column, a) || !isValid(column, b)) return isValid(column, a) === isValid(column, b)
  const { values, offsets } = column
  const length = offsets[a + 1] - offsets[a]
  if (offsets[b + 1] - offsets[b] !== length) return false
  for (let at = 0; at < length; at++) if (values[offsets[a] + at] !== values[offsets[b] + at]) return false
  return true
}

function folderName({ schema, columns }: Batch, column: number, row: number): string {
  const { name, type } = schema.fields[column]
  const value = getValue(type, columns[column], row)
  if (value === null) return `${escapeName(name)}=${NULL_PARTITION}/`
  const text = escapeName(formatValue(value, type))
  return `${escapeName(name)}=${text === NULL_PARTITION ? `%5F${text.slice(1)}` : text}/`
}
