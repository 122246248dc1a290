import { type Definition, readRows, runPipeline } from '@etl/core'
import { defaultCatalog } from '@etl/default-catalog'
import type { Row } from '@etl/plugin-api'
import Sqlite from 'better-sqlite3'
import { workspace } from './etl.fixture.js'
import { hasPostgres, type PostgresServer, type TestDatabase } from './postgres.fixture.js'

export type AnyDatabase = Pick<TestDatabase, 'url' | 'query'> & { tables(): Promise<string[]> }

export function freshSqlite(): AnyDatabase & { readonly path: string } {
  const path = workspace().path('test.db')
  async function query(text: string): Promise<(string | null)[][]> {
    const handle = new Sqlite(path).defaultSafeIntegers()
    try {
      if (!/^\s*select/i.test(text)) return handle.exec(text) && []
      const rows = handle.prepare<[], unknown[]>(text).raw().all()
      return rows.map((row) => row.map((value) => (value === null ? null : String(value))))
    } finally {
      handle.close()
    }
  }
  const tables = async () => (await query("select name from sqlite_schema where type = 'table' order by 1")).map(String)
  return { path, url: `sqlite:${path}`, query, tables }
}

export async function freshPostgres(server: PostgresServer): Promise<AnyDatabase & TestDatabase> {
  const database = await server.freshDatabase()
  const list = "select tablename from pg_tables where schemaname = 'public' order by 1"
  return { ...database, tables: async () => (await database.query(list)).map(String) }
}

/** For `describe.each`: each dialect's name, and how to get an empty database of it. */
export function dialects(server: () => PostgresServer): [string, () => Promise<AnyDatabase>][] {
  const all: [string, () => Promise<AnyDatabase>][] = [['SQLite', async () => freshSqlite()]]
  return hasPostgres ? [...all, ['PostgreSQL', () => freshPostgres(server())]] : all
}

/** The options of a `sql` source or sink. */
export function table(database: { readonly url: string }, name: string | undefined, options = {}): object {
  return { type: 'sql', url: database.url, ...(name && { table_name: name }), ...options }
}

/** A `file` source that holds this text. */
export function file(text: string, name = 'in.csv'): object {
  return { type: 'file', path: workspace({ [name]: text }).path(name) }
}

export function run(config: object, options: Parameters<typeof runPipeline>[2] = {}): ReturnType<typeof runPipeline> {
  return runPipeline(defaultCatalog, config as Definition, options)
}

export async function read(source: object, processors: object[] = []): Promise<Row[]> {
  const rows: Row[] = []
  for await (const row of readRows(defaultCatalog, { source, processors } as never)) rows.push(row)
  return rows
}

/** What a source holds, as the text of a CSV file. */
export async function asCsv(source: object, processors: object[] = []): Promise<string> {
  const folder = workspace()
  await run({ source, processors, sink: { type: 'file', path: folder.path('out.csv') } })
  return folder.read('out.csv')
}

/** A SELECT of the numbers from 1 to `count`, as column `n`, in SQL that both dialects take. */
export function numbers(count: number): string {
  return `(with recursive up (n) as (select 1 union all select n + 1 from up where n < ${count}) select n from up) as numbers`
}
