import { ok } from 'node:assert'
import type { FormatEmission, FormatReader, Json, Schema } from '@etl/plugin-api'
import type { Bench, Config } from '../bench.js'
import { batchOf, type Table } from '../samples.js'
import { collect, type Reading, WHOLE_SCAN } from './emissions.js'

const COMMIT_EVERY = 1000

/** A file with a chunk for each table. Chunks come from other instances, as on worker threads. */
export async function writeFile(bench: Bench, config: Config, tables: readonly Table[]): Promise<Uint8Array> {
  const [{ schema }] = tables
  const framing = await (await bench.open('writer', config)).frame(schema)
  const pieces = [framing.head]
  for (const table of tables.filter(({ rows }) => rows.length > 0)) {
    const encoder = await bench.open('writer', config)
    const { bytes, meta } = structuredClone(await encoder.encode([batchOf(table)], table.schema))
    const chunk = Buffer.concat(bytes)
    pieces.push(await framing.before?.(chunk.length, meta), chunk)
  }
  pieces.push(await framing.tail?.())
  return Buffer.concat(pieces.filter((piece) => piece !== undefined))
}

interface StoredTable {
  readonly bytes: Uint8Array
  /** Its types are offered to the reader as the target's. */
  readonly schema: Schema
  readonly position?: Json
  /** As a pipe or a compressed file is: of unknown size, and with no way back. */
  readonly forwards?: boolean
}

export function emissionsOf(bench: Bench, reader: FormatReader, file: StoredTable): AsyncIterable<FormatEmission> {
  const { bytes, schema, position, forwards } = file
  let reached = 0
  async function read(target: Uint8Array, offset: number): Promise<number> {
    ok(!forwards || offset >= reached, `it went back from byte ${reached} to ${offset}. Declare \`seeks\``)
    const part = bytes.subarray(offset, offset + target.length)
    target.set(part)
    reached = offset + part.length
    return part.length
  }
  return reader.read(
    { path: schema.table, size: forwards ? undefined : bytes.length, read },
    {
      table: schema.table,
      scan: { ...WHOLE_SCAN, types: schema.fields },
      signal: bench.signal,
      position,
      resumable: true,
      commitEvery: COMMIT_EVERY,
      keepText: false,
      preview: false,
    },
  )
}

export async function readFile(bench: Bench, config: Config, file: StoredTable): Promise<Reading> {
  const open = (): Promise<FormatReader> => bench.open('reader', config)
  return collect(emissionsOf(bench, await open(), file), open)
}
