import type { Row } from '@etl/plugin-api'
import { expectRows } from '../compare.js'
import { type SampleColumn, type Table, typedTable } from '../samples.js'

/** What a target cannot hold it must refuse, never change. `write` returns the way to read the rows back. */
export async function expectRefused(
  name: string,
  columns: readonly SampleColumn[] = [],
  write: (table: Table) => Promise<() => Promise<readonly Row[]>>,
): Promise<string | undefined> {
  if (columns.length === 0) return 'it takes every type'
  for (const column of columns) {
    const table = typedTable(`${name}_${column}`, [column])
    const read = await write(table).catch(() => undefined)
    if (read) expectRows(`"${column}" was not refused, and once written`, table, await read())
  }
}
