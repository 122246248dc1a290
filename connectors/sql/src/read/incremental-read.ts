import { findField, requireField, rowsWhere, takeBatch } from '@etl/columns'
import { type Batch, type Context, type Emission, EtlError, type ReadRequest, type Schema } from '@etl/plugin-api'
import type { IncrementalConfig } from '../config.js'
import type { Condition, Reader, Selection } from '../contract.js'
import { cursorColumn } from './cursor-column.js'
import { lateCommits, type Watch } from './late-commits.js'
import { packNumbers, unpackNumbers } from './number-set.js'
import type { Relation } from './relations.js'
import { identifyRows } from './row-identity.js'

/**
 * How far a table has been delivered. Rows above `mark` are new. Those between `floor` and `mark` are remembered one
 * by one. Those up to `floor` are done with, but for the stretch that `watch` covers.
 */
type CursorPosition = {
  readonly mark?: string
  readonly floor?: string
  /** The remembered rows are those at the floor: more share the highest value than `look_back` covers. */
  readonly tied?: boolean
  /** The columns that the remembered rows are known by. */
  readonly by?: readonly string[]
  readonly seen?: string
  readonly watch?: Watch
}

export interface IncrementalRead {
  readonly reader: Reader
  readonly relation: Relation
  readonly selection: Selection
  readonly config: IncrementalConfig
  readonly context: Context
  /** Reads and decodes on this thread. */
  batches(selection: Selection): AsyncIterable<Batch>
}

/** Checks the options against the columns, and says what cannot be promised. Returns the cursor and the key. */
export function checkIncremental({
  reader,
  relation,
  config,
  context,
}: Omit<IncrementalRead, 'selection' | 'batches'>): { name: string; key: readonly string[] } {
  const { schema } = relation
  const named = (name: string, option: string): string =>
    schema.fields[requireField(schema, name, ['incremental', option])].name
  const name = named(config.cursor, 'cursor')
  const key = config.key?.map((part) => named(part, 'key')) ?? schema.key ?? schema.fields.map((field) => field.name)
  if (reader.writers && !relation.stored) {
    context.log(
      'warn',
      `${schema.table} is not a table, so a row that commits late is found only if its ${name} is among the newest ` +
        `${config.look_back}. Raise incremental.look_back, or read the table itself`,
    )
  }
  return { name, key }
}

export async function* readIncrementally(read: IncrementalRead, request: ReadRequest): AsyncIterable<Emission> {
  const { reader, relation, selection, config, context } = read
  const { from, schema } = relation
  const id = schema.table
  const { name, key } = checkIncremental(read)
  const identity = [...new Set([...key, name])]
  const cursor = cursorColumn(reader, from, name)
  const writers = relation.stored ? reader.writers : undefined
  const late = writers && lateCommits(reader, writers, from, cursor, identity)
  const saved = request.records.get(id)?.cursor as CursorPosition | undefined
  const rows = (where: readonly Condition[]) => reader.read({ ...selection, where, orderBy: [name] })
  const remembered = ({ floor, mark, tied }: CursorPosition): Condition[] => [
    ...cursor.is(tied ? '>=' : '>', floor),
    ...cursor.is('<=', mark),
  ]

  async function positionAt(mark: string): Promise<CursorPosition> {
    const floor = await cursor.highest(cursor.is('<=', mark), config.look_back)
    const crowded = floor === mark
    const tied = crowded && !late
    const by = tied ? key : identity
    const seen: number[][] = []
    const where = remembered({ floor, mark, tied })
    for await (const batch of read.batches({ from, schema: only(schema, by), where }))
      seen.push(identifyRows(batch, by))
    const position = { mark, floor, tied, by, seen: packNumbers(seen.flat()) }
    if (!late || floor === undefined) return position
    if (!writers.anyOpen) return crowded ? { ...position, watch: await late.watch(floor, floor) } : position
    // A transaction stamps its rows no lower than what had been delivered when it began.
    const low = saved?.watch && writers.stillOpen(saved.watch.memo) ? saved.watch.low : saved?.floor
    return { ...position, watch: await late.watch(low, floor) }
  }

  if (!saved) yield* rows([cursor.isNull])
  else {
    const nulls = schema.fields[findField(schema.fields, name)].required ? 0 : await cursor.countNulls()
    if (nulls)
      context.log('warn', `Left out ${rowCount(nulls)} of ${id} with a null ${name}: only a first run loads those`)
  }
  if (late && saved?.watch && saved.floor !== undefined) {
    const { where, count, mayRepeat } = await late.find(saved.watch, saved.floor)
    if (mayRepeat && !(config.allow_repeats ?? request.upserts)) throw wouldRepeat(id, name, count)
    const found = `Found ${rowCount(count)} of ${id} written behind the saved ${name}`
    if (mayRepeat) context.log('warn', `${found}. Some may be updates of rows that were delivered before`)
    else if (count) context.log('info', found)
    if (count) yield* rows(where)
  }
  if (saved?.seen && saved.by) {
    const wanted = only(schema, [...selection.schema.fields.map((field) => field.name), ...saved.by])
    const batches = read.batches({ ...selection, schema: wanted, where: remembered(saved), orderBy: [name] })
    yield* unseen(batches, saved.by, saved.seen, selection.schema)
  }

  let mark = saved?.mark
  const fresh = cursor.is('>', mark)
  const steps = request.resumable && request.commitEvery ? await cursor.every(request.commitEvery, fresh) : []
  const end = (await cursor.highest(fresh)) ?? mark
  if (end === undefined) yield { kind: 'position', id, position: {}, done: true }
  for (const next of end === undefined ? [] : new Set([...steps, end])) {
    if (next !== mark) yield* rows([...cursor.is('>', mark), ...cursor.is('<=', next)])
    mark = next
    if (request.resumable) yield { kind: 'position', id, position: await positionAt(next), done: next === end }
  }
}

function wouldRepeat(table: string, cursor: string, count: number): EtlError {
  return new EtlError({
    code: 'sql.would_repeat',
    reason: `${rowCount(count)} changed behind the saved ${cursor}, too many to tell late rows from ones that were delivered before`,
    place: { source: table },
    hint: 'Use mode upsert, load it all again with --full-refresh, or accept repeated rows with incremental.allow_repeats.',
  })
}

function rowCount(count: number): string {
  return `${count} ${count === 1 ? 'row' : 'rows'}`
}

function only(schema: Schema, names: readonly string[]): Schema {
  return { table: schema.table, fields: schema.fields.filter((field) => names.includes(field.name)) }
}

/** Leaves out each remembered row once, so that a second row just like it still arrives. */
async function* unseen(
  batches: AsyncIterable<Batch>,
  by: readonly string[],
  seen: string,
  wanted: Schema,
): AsyncIterable<Batch> {
  const left = new Map<number, number>()
  for (const row of unpackNumbers(seen)) left.set(row, (left.get(row) ?? 0) + 1)
  for await (const batch of batches) {
    const isNew = Uint8Array.from(identifyRows(batch, by), (row) => {
      const times = left.get(row) ?? 0
      left.set(row, times - 1)
      return times > 0 ? 0 : 1
    })
    const taken = takeBatch(batch, rowsWhere(isNew))
    const picks = wanted.fields.map(({ name }) => findField(batch.schema.fields, name))
    const schema = { ...wanted, fields: picks.map((at) => batch.schema.fields[at]) }
    if (taken.length) yield { ...taken, schema, columns: picks.map((at) => taken.columns[at]) }
  }
}
