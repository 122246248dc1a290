import type { Handle } from '../connection.js'

const UNINDEXED_LOOPS = `
  select "from" from pragma_foreign_key_list(:table, 'main')
  where seq = 0 and "table" = :table collate nocase and not exists (
    select 1 from pragma_index_list(:table, 'main') as list, pragma_index_info(list.name, 'main') as part
    where part.seqno = 0 and part.name = "from" collate nocase and not list.partial)`

export function quoteName(name: unknown): string {
  return `"${String(name).replaceAll('"', '""')}"`
}

/**
 * While a row waits for a later one of its own table, SQLite searches for its children at every insert, and so it does
 * at every delete. Without an index that is quadratic, so one is made. `made` gets the names to drop before the commit.
 */
export function indexLoops(handle: Handle, table: string, made: string[]): void {
  for (const column of handle.prepare(UNINDEXED_LOOPS).pluck().all({ table })) {
    const name = `_etl_loop${made.length}`
    handle.exec(`create index main.${name} on ${quoteName(table)} (${quoteName(column)})`)
    made.push(name)
  }
}
