import type { Json } from '@etl/plugin-api'
import { type RawBuilder, sql } from 'kysely'
import type { Condition, Reader, Writers } from '../contract.js'
import { rowsOf, whereSql } from '../sql-text.js'
import type { CursorColumn } from './cursor-column.js'
import {
  addedHashes,
  addToCell,
  countHashes,
  emptySketch,
  packSketch,
  type Sketch,
  sketchSql,
  unpackSketch,
} from './sketch.js'

/** A stretch of delivered rows, from `low` up to a position's floor, into which others may yet commit. */
export type Watch = {
  readonly low?: string
  /** Of their keys and cursors, to tell a row that came from one that was only updated. */
  readonly sketch: string
  readonly memo: Json
}

export interface LateCommits {
  /** The rows that appeared in a watched stretch. `mayRepeat`: updated ones could not be told from them. */
  find(watch: Watch, floor: string): Promise<{ where: Condition[]; count: number; mayRepeat?: boolean }>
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
  const hash = writers.hash(identity)
  let last: { watch: Watch; floor: string } | undefined

  async function addRows(sketch: Sketch, where: readonly Condition[]): Promise<Sketch> {
    // The offset keeps the server from hashing a row anew for each use.
    const hashes = sql`select ${hash} as h from ${from} ${whereSql(where)} offset 0`
    for (const { cell, count, sum, checksum } of await rowsOf<Record<string, string>>(reader, sketchSql(hashes))) {
      addToCell(sketch, Number(cell), [count, sum, checksum].map(BigInt))
    }
    return sketch
  }

  return {
    async find(watch, floor) {
      const stretch = [...cursor.is('>=', watch.low), ...cursor.is('<=', floor)]
      const where = [...stretch, writers.writtenSince(watch.memo)]
      const [written] = await rowsOf<{ n: string }>(reader, sql`select count(*) as n from ${from} ${whereSql(where)}`)
      const count = Number(written.n)
      if (!count) return { where, count }
      const before = unpackSketch(watch.sketch)
      const after = await addRows(emptySketch(), stretch)
      const added = addedHashes(before, after)
      if (!added) return { where, count, mayRepeat: count > countHashes(after) - countHashes(before) }
      return { where: [...where, sql`${hash} in (${sql.join(added)})`], count: added.length }
    },
    async watch(low, floor) {
      // Each step of a long read adds its own rows to the last step's sketch.
      const earlier = last?.watch.low === low ? last : undefined
      const added = [...cursor.is('>=', low), ...cursor.is('>', earlier?.floor), ...cursor.is('<=', floor)]
      const sketch = await addRows(earlier ? unpackSketch(earlier.watch.sketch) : emptySketch(), added)
      const memo = earlier?.watch.memo ?? (await writers.remember(from, cursor.is('>=', low)))
      last = { floor, watch: { low, sketch: packSketch(sketch), memo } }
      return last.watch
    },
  }
}
