import { type Emission, Operation, type Position } from '@etl/plugin-api'
import { sql } from 'kysely'
import { formatLsn, parseLsn } from './protocol.js'
import { findPublication, type Publication } from './publication.js'
import { recordsOf, type Session } from './session.js'
import { needsSnapshot } from './slot.js'
import { selectRows } from './snapshot.js'
import type { Subject } from './stream.js'
import { describeTables, type Schemas, type SourceTable } from './tables.js'

const LOOK_MS = 5000
/** The id of the record that holds `Columns`. It is apart from the position, which is saved far more often. */
export const COLUMNS = 'columns'

export type Bookmark = { readonly lsn: string; readonly tables: string }
/** For each table by oid, the name and type of each column by number, as far as the target has their values. */
export type Columns = Readonly<Record<string, Readonly<Record<string, string>>>>

export function bookmark(lsn: bigint, tables: string): Position {
  return { kind: 'position', position: { lsn: formatLsn(lsn), tables } satisfies Bookmark }
}

export function columnsOf(tables: readonly SourceTable[]): Columns {
  const describe = ({ columns }: SourceTable): Columns[string] =>
    Object.fromEntries(columns.map(({ number, name, oid, modifier }) => [number, `${name} ${oid} ${modifier}`]))
  return Object.fromEntries(tables.map((table) => [table.oid, describe(table)]))
}

export async function requirePublished(session: Session, name: string, digest: string): Promise<Publication> {
  const publication = await findPublication(session, name)
  if (publication?.whole && publication.digest === digest) return publication
  throw needsSnapshot(`a followed table was dropped or renamed, or the publication ${name} was changed`)
}

/** Writes to the log and returns that place, which the stream is sure to reach, after every commit so far. */
export async function markLog(session: Session): Promise<bigint> {
  return parseLsn((await session.query("select pg_logical_emit_message(true, 'etl', '') as lsn")).rows[0].lsn)
}

export interface Followed {
  readonly session: Session
  readonly name: string
  readonly digest: string
  readonly tables: readonly SourceTable[]
  readonly columns: Columns
  readonly schemas: Schemas
}

/** The tables as they stood at one look at the catalog, from which on the log has all their columns. */
interface Altered {
  readonly tables: readonly SourceTable[]
  /** The first transaction to begin after that look. */
  readonly next: string
  readonly lsn: bigint
}

/** The log says nothing of DDL, so the catalog is looked at every few seconds for what that did to the tables. */
export async function watchTables(followed: Followed): Promise<Subject> {
  const { session, name, digest, schemas } = followed
  const byOid = new Map(followed.tables.map((table) => [table.oid, table]))
  let { columns } = followed
  let lookedAt = 0
  let altered: Altered | undefined

  async function look(): Promise<void> {
    lookedAt = performance.now()
    const { oids } = await requirePublished(session, name, digest)
    const tables = await describeTables(session, oids)
    if (tables.every((table) => JSON.stringify(columnsOf([table])[table.oid]) === JSON.stringify(columns[table.oid])))
      return
    const [{ next }] = await recordsOf<{ next: string }>(
      session,
      sql`select pg_snapshot_xmax(pg_current_snapshot())::xid as next`,
    )
    altered = { tables, next, lsn: await markLog(session) }
  }

  /** Sends again, as updates, the rows that got a value from ALTER TABLE. Those written since come by the stream. */
  async function* resend({ tables, next }: Altered, lsn: bigint): AsyncIterable<Emission> {
    const now = columnsOf(tables)
    for (const table of tables) {
      const schema = await schemas(byOid.get(table.oid)?.label ?? table.label, table.columns)
      const had = columns[table.oid]
      const isStale = table.columns.some(({ number, filled }) =>
        number in had ? had[number] !== now[table.oid][number] : filled,
      )
      const older = sql`where age(xmin) > age(${next}::xid) or age(xmin) < 0`
      yield { kind: 'table', schema }
      if (isStale) yield* selectRows(session, table, schema, { operation: Operation.update, lsn }, older)
    }
    columns = now
  }

  await look()
  return {
    async schemaOf({ oid, full, columns: sent }) {
      const table = byOid.get(oid)
      if (!table) return undefined
      const key = table.columns.filter(({ inKey }) => inKey).map((column) => column.name)
      const keyed = full ? sent.map((column) => ({ ...column, inKey: key.includes(column.name) })) : sent
      const schema = await schemas(table.label, keyed)
      if (schema.key?.length === key.length && schema.key.every((part) => key.includes(part))) return schema
      throw needsSnapshot(`the key of ${table.label} has changed`)
    },
    async *mark(lsn, isLast) {
      if (!altered && !isLast && performance.now() - lookedAt >= LOOK_MS) await look()
      if (altered && lsn >= altered.lsn) {
        yield* resend(altered, lsn)
        altered = undefined
        yield bookmark(lsn, digest)
        yield { kind: 'position', id: COLUMNS, position: columns, commit: true }
      } else yield { ...bookmark(lsn, digest), commit: true }
      if (!isLast) yield { kind: 'idle' }
    },
  }
}
