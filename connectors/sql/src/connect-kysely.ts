import { type CompiledQuery, type DatabaseConnection, type Dialect, DummyDriver, Kysely } from 'kysely'
import type { Bookkeeping } from './state/tables.js'

/** A Kysely whose every statement goes to `run`, so that it shares one connection with the dialect's bulk paths. */
export function connectKysely(
  dialect: Omit<Dialect, 'createDriver'>,
  run: (query: CompiledQuery) => Promise<unknown[]>,
): Kysely<Bookkeeping> {
  const connection: DatabaseConnection = {
    executeQuery: async <Row>(query: CompiledQuery) => ({ rows: (await run(query)) as Row[] }),
    async *streamQuery<Row>(query: CompiledQuery) {
      yield await connection.executeQuery<Row>(query)
    },
  }
  const driver = Object.assign(new DummyDriver(), { acquireConnection: async () => connection })
  return new Kysely({ dialect: { ...dialect, createDriver: () => driver } })
}
