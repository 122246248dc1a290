import { type RawBuilder, sql } from 'kysely'
import type { Condition, Reader, Scalar } from '../contract.js'
import { rowsOf, whereSql } from '../sql-text.js'
import { restoreScalar, saveScalar } from './scalar.js'

/** Questions about a cursor. The database does all the comparing, and values are kept in their saved form. */
export interface CursorColumn {
  readonly isNull: Condition
  /** No condition for no value. */
  is(operator: '>' | '>=' | '<=', value: string | undefined): Condition[]
  /** The highest value among these rows, after skipping some. */
  highest(where: readonly Condition[], skip?: number): Promise<string | undefined>
  /** The values of every `step`th of these rows, ascending and each once. */
  every(step: number, where: readonly Condition[]): Promise<string[]>
  countNulls(): Promise<number>
}

export function cursorColumn(reader: Reader, from: RawBuilder<unknown>, name: string): CursorColumn {
  const cursor = sql.id(name)
  const among = (where: readonly Condition[]): Condition => whereSql([sql`${cursor} is not null`, ...where])
  const values = async (query: RawBuilder<unknown>): Promise<string[]> =>
    (await rowsOf<{ _etl_value: Scalar }>(reader, query)).map((row) => saveScalar(row._etl_value))
  return {
    isNull: sql`${cursor} is null`,
    is: (operator, value) => (value === undefined ? [] : [sql`${cursor} ${sql.raw(operator)} ${restoreScalar(value)}`]),
    async highest(where, skip = 0) {
      const order = sql`order by ${cursor} desc limit 1 offset ${sql.lit(skip)}`
      return (await values(sql`select ${cursor} as _etl_value from ${from} ${among(where)} ${order}`))[0]
    },
    every: (step, where) =>
      values(sql`
        select distinct _etl_value
        from (select ${cursor} as _etl_value, row_number() over (order by ${cursor}) as n from ${from} ${among(where)}) as numbered
        where n % ${sql.lit(step)} = 0 order by _etl_value`),
    async countNulls() {
      const [{ n }] = await rowsOf<{ n: Scalar }>(
        reader,
        sql`select count(*) as n from ${from} where ${cursor} is null`,
      )
      return Number(n)
    },
  }
}
