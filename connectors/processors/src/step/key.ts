import { findField } from '@etl/columns'
import type { Schema } from '@etl/plugin-api'
import { mistake, type Path } from './mistake.js'

export function keyIndexes({ fields, key = [] }: Schema): number[] {
  return key.map((name) => findField(fields, name))
}

/** The schema of a table that loses a column of its key. One that is loaded by key cannot do without. */
export function withoutKey(schema: Schema, lost: number, path: Path): Schema {
  if (schema.changes || schema.mode === 'upsert') {
    const reason = `column ${JSON.stringify(schema.fields[lost].name)} is in the key that rows of ${JSON.stringify(schema.table)} are matched by`
    throw mistake('key_lost', path, reason, 'Keep the column. To hide its values, use mask with a hash.')
  }
  const { key: _key, ...rest } = schema
  return rest
}
