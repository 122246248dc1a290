import type { Emission, ReadRequest } from '@etl/plugin-api'
import { sql } from 'kysely'
import type { Condition, Reader, Scalar, Selection } from '../contract.js'
import { columnList, rowsOf, whereSql } from '../sql-text.js'
import { restoreScalar, saveScalar } from './scalar.js'

/** Reads all of a selection. With `commitEvery` and a key, it goes range by range, with a position after each. */
export async function* readInFull(
  reader: Reader,
  selection: Selection,
  key: readonly string[] | undefined,
  request: ReadRequest,
): AsyncIterable<Emission> {
  const id = selection.schema.table
  const record = request.records.get(id)
  if (record?.status === 'completed') return
  const step = request.resumable ? request.commitEvery : undefined
  let last = record?.cursor as readonly string[] | undefined
  if (!key || (!step && !last)) yield* reader.read(selection)
  else {
    for (;;) {
      const end = step ? await keyAfter(reader, selection, key, beside(key, '>', last), step) : undefined
      const where = [...(selection.where ?? []), ...beside(key, '>', last), ...beside(key, '<=', end)]
      yield* reader.read({ ...selection, where, orderBy: key })
      if (!end) break
      last = end
      yield { kind: 'position', id, position: last }
    }
  }
  if (request.resumable) yield { kind: 'position', id, position: null, done: true }
}

/** Compares the key with these values of it. Without values there is no condition. */
export function beside(
  key: readonly string[],
  operator: '>' | '<=',
  values: readonly string[] | undefined,
): Condition[] {
  return values ? [sql`(${columnList(key)}) ${sql.raw(operator)} (${sql.join(values.map(restoreScalar))})`] : []
}

/** The key that lies `count` rows on, if there are that many. */
export async function keyAfter(
  reader: Reader,
  { from }: Selection,
  key: readonly string[],
  after: readonly Condition[],
  count: number,
): Promise<string[] | undefined> {
  const parts = key.map((name, at) => sql`${sql.id(name)} as ${sql.id(`_etl_${at}`)}`)
  const [row] = await rowsOf<Record<string, Scalar>>(
    reader,
    sql`select ${sql.join(parts)} from ${from} ${whereSql(after)}
        order by ${columnList(key)} limit 1 offset ${sql.lit(count - 1)}`,
  )
  return row && Object.values(row).map(saveScalar)
}
