import { release, takeBatch } from '@etl/columns'
import type { Batch, Encoded, FormatWriter, Schema } from '@etl/plugin-api'
import type { SinkConfig } from '../config.js'
import { isGzip } from '../paths.js'
import { asLog, fileSchema } from './change-log.js'
import { isKeyed, keepLatest } from './latest-rows.js'
import { partition } from './partitions.js'

/** Consecutive rows of one file, as they will stand in it. */
export interface Piece {
  /** The `key=value/` folders that the file is in. */
  readonly partition: string
  readonly bytes: readonly Uint8Array[]
  /** Before compression. */
  readonly size: number
  readonly meta: unknown
}

/** What goes to a transaction: pieces, or the rows of a keyed table, which are encoded at its commit. */
export interface Payload {
  readonly pieces: readonly Piece[]
  readonly keyed: readonly Batch[]
}

/** Level 6 takes about twice as long, for files a few percent smaller. */
const GZIP_LEVEL = 4

/** A whole gzip member. Members may follow one another in a file, so each thread can compress its own rows. */
export async function gzipMember(bytes: readonly Uint8Array[]): Promise<Uint8Array> {
  const { gzipSync } = await import('node:zlib')
  const whole = Buffer.concat(bytes)
  const member = gzipSync(whole, { level: GZIP_LEVEL, chunkSize: 1 << 18 })
  release(whole)
  // A small result may share its buffer, and only a buffer of its own can move between threads.
  return new Uint8Array(member)
}

export async function encode(
  config: SinkConfig,
  writer: FormatWriter,
  input: readonly Batch[],
  table: Schema,
): Promise<Encoded<Payload>> {
  const rows = input.reduce((sum, { length }) => sum + length, 0)
  if (!isKeyed(table)) return { data: { pieces: await toPieces(config, writer, input, table), keyed: [] }, rows }
  const keyed = input.map((batch): Batch => ({ ...batch, origin: undefined }))
  keepLatest(keyed)
  return { data: { pieces: [], keyed: keyed.map(copyOf) }, rows }
}

/** A batch may share its buffers with other tables, or with input that is about to be freed. */
function copyOf(batch: Batch): Batch {
  return takeBatch(
    batch,
    new Int32Array(batch.length).map((_, row) => row),
  )
}

export async function toPieces(
  config: SinkConfig,
  writer: FormatWriter,
  input: readonly Batch[],
  table: Schema,
): Promise<Piece[]> {
  const schema = fileSchema(table)
  const batches = input
    .filter(({ length }) => length > 0)
    .map((batch) => (table.changes ? asLog(batch, schema) : batch))
  const pieces: Piece[] = []

  async function add(folder: string, rows: readonly Batch[]): Promise<void> {
    const { bytes, meta } = await writer.encode(rows, schema)
    const size = bytes.reduce((sum, { length }) => sum + length, 0)
    const packed = isGzip(config.path) ? [await gzipMember(bytes)] : undefined
    if (packed) release(bytes)
    pieces.push({ partition: folder, bytes: packed ?? bytes, size, meta })
  }

  if (batches.length === 0) return pieces
  if (!config.partition_by) await add('', batches)
  else for (const [folder, batch] of partition(batches, config.partition_by)) await add(folder, [batch])
  return pieces
}
