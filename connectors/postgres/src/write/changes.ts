import { type ChangeWriter, type LoadSpec, showTable } from '@etl/connector-sql/dialect'
import { columnList, rowsOf, tableSql } from '@etl/connector-sql/session'
import { EtlError, type Failure } from '@etl/plugin-api'
import { sql } from 'kysely'
import { type Catalog, oidOf } from '../catalog.js'
import type { Connection } from '../connection.js'
import type { Wire } from '../types.js'
import { copyIn } from './copy-in.js'
import { type Chunk, isBinary } from './encode.js'
import { insertSql } from './loader.js'

/** As in a subscription, triggers and foreign keys rest, if this user may say so: the source has seen to both. */
const AS_REPLICA = `do $$ begin set local session_replication_role = replica;
  exception when insufficient_privilege then null; end $$`

/** The staged rows have no statistics, and each of them is one look-up by key, however large the target. */
export const BEGIN_CHANGES = `${AS_REPLICA}; set constraints all deferred;
  set local enable_hashjoin = off; set local enable_mergejoin = off; set local enable_material = off; set local jit = off`

export function createChangeWriter(connection: Connection, catalog: Catalog): ChangeWriter {
  // They last as long as the session: a table for each commit would bloat the catalog.
  const stages = new Map<string, string>()
  async function copy(table: string, chunks: readonly Chunk[], spec: LoadSpec): Promise<void> {
    const binary = isBinary(spec as LoadSpec<Wire>)
    const copying = copyIn(connection, `copy ${table} from stdin (format ${binary ? 'binary' : 'text'})`, binary)
    for (const chunk of chunks) await copying.send(chunk, [], 0)
    await copying.end()
  }

  return {
    async check(table) {
      const [found] = await rowsOf<{ name: string; role: string }>(
        catalog,
        sql`select conname as name, quote_ident(current_user) as role from pg_constraint
            where contype = 'f' and ${oidOf(table)} in (conrelid, confrelid)
              and not (condeferrable and confdeltype = 'a' and confupdtype = 'a') limit 1`,
      )
      if (!found) return
      const results = [await catalog.query(`${AS_REPLICA}; show session_replication_role`)].flat()
      if (results[1].rows[0].session_replication_role === 'replica') return
      throw new EtlError({
        code: 'sql.foreign_key',
        reason: `changes are applied table by table, which the foreign key ${found.name} does not allow`,
        place: { source: showTable(table) },
        hint: `Run "GRANT SET ON PARAMETER session_replication_role TO ${found.role}", or make it DEFERRABLE with NO ACTION.`,
      })
    },
    async stage({ data }, spec) {
      // The CASE gives the type beneath a domain, which takes nulls.
      const columns = spec.columns
        .map(({ declared }, at) => `case when false then null::${declared} end as c${at}`)
        .join()
      const name = stages.get(columns) ?? `pg_temp._etl_changes${stages.size}`
      const create = `create temporary table ${name} on commit delete rows as select ${columns} with no data`
      await catalog.query(
        stages.has(columns)
          ? `do $$ begin if pg_relation_size('${name}') > 0 then truncate ${name}; end if; end $$`
          : create,
      )
      stages.set(columns, name)
      await copy(name, data as Chunk[], spec)
      return sql.raw(name)
    },
    async tryInsert({ data }, spec) {
      const table = sql`${tableSql(spec.table)} (${columnList(spec.columns.map(({ name }) => name))})`
      // Sending a chunk frees it, and these may be needed again.
      const chunks = (data as Chunk[]).map((chunk) => ({ ...chunk, bytes: chunk.bytes.slice() }))
      await catalog.query('savepoint inserts')
      try {
        await copy(table.compile(catalog.db).sql, chunks, spec)
        await catalog.query('release inserts')
        return true
      } catch (error) {
        if ((error as Failure).code !== 'sql.row_refused') throw error
        await catalog.query('rollback to inserts; release inserts')
        return false
      }
    },
    upsert: async (spec, rows) => void (await rowsOf(catalog, insertSql(spec as LoadSpec<Wire>, rows))),
  }
}
