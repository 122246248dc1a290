import type { Batch, Schema } from '@etl/plugin-api'
import { keyIndexes, withoutKey } from './key.js'
import type { Path } from './mistake.js'

/** An output column: which input column it is, and its name if that changes. */
interface Picked {
  readonly index: number
  readonly name?: string
}

interface Projection {
  readonly schema: Schema
  apply(batch: Batch): Batch
}

/** A step that picks, orders and renames columns, and copies no values. The key follows its columns. */
export function project(input: Schema, picks: readonly Picked[], path: Path): Projection {
  const fields = picks.map(({ index, name }) =>
    name === undefined ? input.fields[index] : { ...input.fields[index], name },
  )
  const keys = keyIndexes(input)
  const places = keys.map((key) => picks.findIndex(({ index }) => index === key))
  const lost = places.indexOf(-1)
  const schema: Schema =
    lost >= 0
      ? { ...withoutKey(input, keys[lost], path), fields }
      : { ...input, fields, ...(input.key && { key: places.map((at) => fields[at].name) }) }
  return { schema, apply: (batch) => ({ ...batch, schema, columns: picks.map(({ index }) => batch.columns[index]) }) }
}
