import type { Writers } from '@etl/connector-sql/dialect'
import { packNumbers, rowsOf, unpackNumbers, whereSql } from '@etl/connector-sql/session'
import { sql } from 'kysely'
import type { Catalog } from '../catalog.js'

const WRAP = 2 ** 32

type Memo = {
  /** The snapshot's bounds: transactions below `xmin` had ended, and none from `xmax` on had. */
  readonly xmin: number
  readonly xmax: number
  /** The transactions that were open, with or without an id yet. */
  readonly open: readonly string[]
  /** The writers from `xmin` on whose rows it saw, counted from `xmin`. A snapshot's own list leaves out savepoints. */
  readonly seen: string
}

/** Every transaction holds a lock on its virtual id, which any role may see, as it may not see its start. */
export async function openTransactions(catalog: Catalog): Promise<string[]> {
  const rows = await rowsOf<{ id: string }>(
    catalog,
    sql`select virtualxid as id from pg_locks join pg_stat_get_activity(null) as activity using (pid)
        where locktype = 'virtualxid' and granted and pid <> pg_backend_pid() and usesysid is not null
          and datid = (select oid from pg_database where datname = current_database())`,
  )
  return rows.map(({ id }) => id)
}

/** Takes the transaction's snapshot. `before` lists what was open just before, so that none ends unnoticed between. */
export async function takeSnapshot(catalog: Catalog, before: readonly string[]): Promise<Writers> {
  const [bounds] = await rowsOf<{ xmin: string; xmax: string }>(
    catalog,
    sql`select txid_snapshot_xmin(s) as xmin, txid_snapshot_xmax(s) as xmax from txid_current_snapshot() as s`,
  )
  const [xmin, xmax] = [Number(bounds.xmin), Number(bounds.xmax)]
  const open = await openTransactions(catalog)
  // A row holds only the low 32 bits of its writer's id.
  const writerFrom = (base: number) => sql`((xmin::text::bigint - ${base % WRAP}) & ${WRAP - 1})`
  return {
    anyOpen: before.length > 0 || open.length > 0 || xmin < xmax,
    stillOpen: (memo) =>
      xmin < (memo as Memo).xmax || [...before, ...open].some((id) => (memo as Memo).open.includes(id)),
    async remember(from, where) {
      const recent = whereSql([...where, sql`${writerFrom(xmin)} < ${xmax - xmin}`])
      const rows =
        xmin < xmax
          ? await rowsOf<{ n: string }>(catalog, sql`select distinct ${writerFrom(xmin)} as n from ${from} ${recent}`)
          : []
      return { xmin, xmax, open, seen: packNumbers(rows.map(({ n }) => Number(n))) } satisfies Memo
    },
    writtenSince(saved) {
      const memo = saved as Memo
      const writer = writerFrom(memo.xmin)
      return sql`${writer} < ${xmax - memo.xmin} and ${writer} <> all (${`{${unpackNumbers(memo.seen)}}`}::bigint[])`
    },
    hash: (columns) => sql`hashtextextended(row(${sql.join(columns.map((name) => sql.id(name)))})::text, 0)`,
  }
}
