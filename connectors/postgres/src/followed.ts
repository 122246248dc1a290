import type { Context } from '@etl/plugin-api'
import { type RawBuilder, sql } from 'kysely'

/** By pipeline, which its components know by the signal that they share. */
const followed = new WeakMap<AbortSignal, Set<string>>()

/** The `identitiesSql` of the tables whose changes the pipeline reads. Its source adds them, and its sink avoids them. */
export function followedBy({ signal }: Context): Set<string> {
  const tables = followed.get(signal) ?? new Set()
  followed.set(signal, tables)
  return tables
}

/** Selects an `id` for these tables and their partitions, which is the same by whatever URL the server is reached. */
export function identitiesSql(oids: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`select concat_ws(' ', extract(epoch from pg_postmaster_start_time()), current_database(), part) as id
    from unnest(${oids}) as root, lateral (select root union select relid::oid from pg_partition_tree(root)) as parts (part)`
}
