import type { Json } from '@etl/plugin-api'
import { type RawBuilder, sql } from 'kysely'
import type { Condition, Reader, Writers } from '../contract.js'
import { rowsOf, whereSql } from '../sql-text.js'
import type { CursorColumn } from './cursor-column.js'

/** A stretch of delivered rows, from `low` up to a position's floor, into which others may yet commit. */
export type Watch = {
  readonly low?: string
  /** The sum of their hashes. While it stays the same no row came or went, however many were updated. */
  readonly sum: string
  readonly memo: Json
}

export interface LateCommits {
  /** The condition for the rows that appeared in a watched stretch, and how many they are. */
  find(watch: Watch, floor: string): Promise<{ where: Condition[]; count: number }>
  /** Watches a stretch from now on. Successive calls must not lower the floor. */
  watch(low: string | undefined, floor: string): Promise<Watch>
}

export function lateCommits(
  reader: Reader,
  writers: Writers,
  from: RawBuilder<unknown>,
  cursor: CursorColumn,
  identity: readonly string[],
): LateCommits {
  const sum = sql`coalesce(sum(${writers.hash(identity)}), 0) as sum`
  let last: { watch: Watch; floor: string } | undefined
  return {
    async find(watch, floor) {
      const stretch = [...cursor.is('>=', watch.low), ...cursor.is('<=', floor)]
      const written = writers.writtenSince(watch.memo)
      const [now] = await rowsOf<{ sum: string; count: string }>(
        reader,
        sql`select ${sum}, count(*) filter (where ${written}) as count from ${from} ${whereSql(stretch)}`,
      )
      return { where: [...stretch, written], count: now.sum === watch.sum ? 0 : Number(now.count) }
    },
    async watch(low, floor) {
      // Each step of a long read adds its own rows to the last step's sum.
      const earlier = last?.watch.low === low ? last : undefined
      const added = [...cursor.is('>=', low), ...cursor.is('>', earlier?.floor), ...cursor.is('<=', floor)]
      const [more] = await rowsOf<{ sum: string }>(reader, sql`select ${sum} from ${from} ${whereSql(added)}`)
      const memo = earlier?.watch.memo ?? (await writers.remember(from, cursor.is('>=', low)))
      last = { floor, watch: { low, sum: String(BigInt(earlier?.watch.sum ?? 0) + BigInt(more.sum)), memo } }
      return last.watch
    },
  }
}
