import { setImmediate } from 'node:timers/promises'
import type { Selection, Session } from '@etl/connector-sql/dialect'
import { columnList, whereSql } from '@etl/connector-sql/session'
import { sql } from 'kysely'
import { bindable, type Handle } from '../connection.js'
import { MOST_LOCAL, PAGE_SIZE } from '../file-format.js'
import { decodePages } from './decode-pages.js'
import type { StoredColumn } from './fit-column.js'

const CHUNK_CELLS = 49_152
const CHUNK_BYTES = 4 << 20
/** The most that a cell can grow by in the copy: a rowid or a whole REAL takes eight bytes there, after its type. */
const CELL_GROWTH = 9
const PAGES_BETWEEN_PAUSES = 4096
const FIRST_ROWID = -(2n ** 63n)

/** The most bytes that a row of the table takes. Nothing, unless it can be read by rowid and each row fits a page. */
export async function longestRow(handle: Handle, table: string, signal: AbortSignal): Promise<number | undefined> {
  const added = handle
    .prepare<{ table: string }, bigint | null>(
      `select sum(${CELL_GROWTH} + ifnull(octet_length(dflt_value), 0)) from pragma_table_xinfo(:table, 'main')
       having not max(hidden = 2 or name = '_rowid_' collate nocase) and (select encoding from pragma_encoding) = 'UTF-8'
         and (select type = 'table' and not wr from pragma_table_list(:table) where schema = 'main')
         and not exists (select 1 from main.sqlite_schema where name = 'dbstat' collate nocase)`,
    )
    .pluck()
    .get({ table })
  if (!added) return undefined
  const sizes = handle.prepare<[string], number>("select mx_payload from dbstat('main') where name = ?")
  let longest = 0
  let pages = 0
  for (const size of sizes.safeIntegers(false).pluck().iterate(table)) {
    longest = Math.max(longest, size + Number(added))
    if (longest > MOST_LOCAL) return undefined
    if (++pages % PAGES_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal })
  }
  return longest
}

/**
 * Has SQLite copy the rows, some thousands at a time, to a table in memory, and takes their values from its pages. The
 * driver would make an object of each.
 */
export function* readPages(
  handle: Handle,
  db: Session['db'],
  { from, schema, where = [] }: Selection,
  longest: number,
): Iterable<StoredColumn[]> {
  const width = schema.fields.length
  const most = Math.ceil(Math.min(CHUNK_CELLS / width, CHUNK_BYTES / longest))
  const columns = schema.fields.map((_, at) => `c${at}`).join()
  const root = writing(handle, () => makeCopyTable(handle, columns))
  for (let first = FIRST_ROWID; ; ) {
    // A result has at most as many columns as a table, so the copy has rowids of its own.
    const rest = sql`from ${from} not indexed ${whereSql([sql`_rowid_ >= ${first}`, ...where])} order by _rowid_`
    const copy =
      sql`insert into _etl_copy._etl_rows select ${columnList(schema.fields.map(({ name }) => name))} ${rest} limit ${most}`.compile(
        db,
      )
    const { changes } = writing(handle, () => {
      handle.exec('delete from _etl_copy._etl_rows')
      return handle.prepare(copy.sql).run(bindable(copy.parameters))
    })
    if (changes > 0) yield decodePages(handle.serialize({ attached: '_etl_copy' }), root, changes, width)
    const next = sql`select _rowid_ ${rest} limit 1 offset ${most}`.compile(db)
    const found = handle.prepare<unknown[], bigint>(next.sql).pluck().get(bindable(next.parameters))
    if (found === undefined) return
    first = found
  }
}

/** Returns its root page. */
function makeCopyTable(handle: Handle, columns: string): number {
  if (!handle.prepare("select 1 from pragma_database_list where name = '_etl_copy'").get()) {
    handle.exec(`attach ':memory:' as _etl_copy; pragma _etl_copy.page_size = ${PAGE_SIZE}`)
  }
  handle.exec(`drop table if exists _etl_copy._etl_rows; create table _etl_copy._etl_rows (${columns})`)
  return Number(handle.prepare('select rootpage from _etl_copy.sqlite_schema').pluck().get())
}

/** The connection is otherwise barred from writing, even to memory. */
function writing<T>(handle: Handle, work: () => T): T {
  handle.pragma('query_only = off')
  try {
    return work()
  } finally {
    handle.pragma('query_only = on')
  }
}
