import { concatBatches, getBit, takeBatch, takeColumn } from '@etl/columns'
import {
  type Batch,
  type Column,
  type Encoded,
  type Field,
  type Layout,
  Operation,
  type RejectRow,
} from '@etl/plugin-api'
import type { ChangeSpec, Dialect, LoadSpec, Storage } from '../contract.js'
import { type Collapsed, collapse, oldCells, type Round } from './collapse.js'

/** Each statement scans all the staged rows, so only this many rounds are staged together. */
const ROUNDS_PER_STAGE = 32

/** The first and last place of some staged rows. */
export type Span = readonly [number, number]

/** Rows for a temporary table. After the target's columns it has each row's place, and then the ones named here. */
export interface Staged extends Encoded {
  readonly spec: LoadSpec
  /** Where the old key starts, if any key changed. */
  readonly oldKey?: number
  /** For a column with unchanged cells, the column that marks them. */
  readonly marks: readonly (number | undefined)[]
  readonly rounds: readonly Readonly<Record<keyof Round, Span>>[]
}

export type EncodedChanges =
  | { readonly kind: 'snapshot'; readonly data: unknown }
  | { readonly kind: 'changes'; readonly truncates: boolean; readonly stages: readonly Staged[] }

export function encodeChanges(
  dialect: Dialect,
  batches: readonly Batch[],
  layout: Layout<LoadSpec>,
  reject: RejectRow,
): Encoded<EncodedChanges> {
  const isSnapshot = ({ changes, length }: Batch): boolean =>
    changes?.operations.subarray(0, length).every((operation) => operation === Operation.snapshot) ?? false
  if (batches.every(isSnapshot)) {
    const { data, rows } = dialect.encode(batches, layout, reject)
    return { data: { kind: 'snapshot', data }, rows }
  }
  const spec = layout.spec as LoadSpec
  const { contested, keepsMore } = spec.changes as ChangeSpec
  const indexOf = (name: string): number => spec.columns.findIndex((column) => column.name === name)
  const key = spec.key.map(indexOf)
  const batch = concatBatches(
    batches.map((each) => ({ ...each, changes: each.changes && { operations: each.changes.operations } })),
  )
  const { truncates, rounds, sources } = collapse(batch, { key, contested: contested.map(indexOf), keepsMore })
  const stages: Staged[] = []
  let rows = batch.length
  for (let at = 0; at < rounds.length; at += ROUNDS_PER_STAGE) {
    const { staged, ...stage } = layOut(batch, spec, key, { rounds: rounds.slice(at, at + ROUNDS_PER_STAGE), sources })
    if (staged.length === 0) continue
    const encoded = dialect.encode([staged], { schema: staged.schema, spec: stage.spec }, reject)
    rows -= staged.length - encoded.rows
    stages.push({ ...stage, ...encoded })
  }
  // A part without rows would be dropped, and its truncate with it.
  return { data: { kind: 'changes', truncates, stages }, rows: Math.max(rows, Number(truncates)) }
}

function layOut(
  batch: Batch,
  spec: LoadSpec,
  key: readonly number[],
  { rounds, sources }: Omit<Collapsed, 'truncates'>,
): Omit<Staged, keyof Encoded> & { staged: Batch } {
  const rows = Int32Array.from(rounds.flatMap(({ deletes, moves, upserts }) => deletes.concat(moves, upserts)))
  let placed = 0
  const spanOf = ({ length }: readonly number[]): Span => {
    placed += length
    return [placed - length, placed - 1]
  }
  const spans = rounds.map((round) => ({
    deletes: spanOf(round.deletes),
    moves: spanOf(round.moves),
    upserts: spanOf(round.upserts),
  }))

  const { place, mark } = spec.changes as ChangeSpec
  const fields: Field[] = [...batch.schema.fields]
  const storages = [...spec.columns]
  const taken = fields.map(({ type }, at) => {
    const source = sources[at]
    return takeColumn(type, batch.columns[at], source ? rows.map((row) => source[row]) : rows)
  })
  const columns = taken.map(knownCells)
  const add = (storage: Storage, column: Column): number => {
    storages.push({ ...storage, name: '' })
    fields.push({ name: '', type: storage.type })
    return columns.push(column) - 1
  }
  const places = new BigInt64Array(rows.length)
  const halves = new Int32Array(places.buffer)
  for (let at = 0; at < rows.length; at++) halves[2 * at] = at
  add(place, { values: places })
  const hasOld = key.some((at) => taken[at].before)
  const [oldKey] = hasOld ? key.map((at) => add(storages[at], oldCells(taken[at]))) : []
  const isUnknown = (unchanged: Uint8Array): boolean =>
    spans.some(({ upserts: [first, last] }) =>
      rows.subarray(first, last + 1).some((_, at) => getBit(unchanged, first + at)),
    )
  const marks = taken.map(({ unchanged }) =>
    unchanged && isUnknown(unchanged) ? add(mark, { values: unchanged }) : undefined,
  )
  const { origin } = takeBatch({ ...batch, columns: [], changes: undefined }, rows)
  return {
    staged: { kind: 'batch', schema: { table: batch.schema.table, fields }, length: rows.length, columns, origin },
    spec: { ...spec, columns: storages },
    oldKey,
    marks,
    rounds: spans,
  }
}

/** What the slot of an unchanged cell holds is unspecified, so it is staged as null. */
function knownCells({ values, offsets, validity, unchanged }: Column): Column {
  return { values, offsets, validity: unchanged?.map((bits, at) => ~bits & (validity?.[at] ?? 0xff)) ?? validity }
}
