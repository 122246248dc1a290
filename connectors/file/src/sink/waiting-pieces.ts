import { closeSync, readSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { release } from '@etl/columns'
import { EtlError, type Schema } from '@etl/plugin-api'
import { openScratchFile } from '../content/scratch-file.js'
import type { EncodeRows, Piece } from './encode.js'
import { GROUP_BYTES } from './latest-rows.js'
import { unpackRows } from './packed-rows.js'

// Unsorted input brings a few rows of every partition at a time. Written at once, they would need a file open for
// each, and make tiny row groups. So they wait in a temporary file, and are written partition by partition.

const MOST_BYTES = 2 ** 30
/** Bounds the memory for their entries. */
const MOST_PIECES = 250_000

interface Entry extends Omit<Piece, 'partition' | 'bytes'> {
  readonly offset: number
  readonly length: number
}

export interface WaitingPieces {
  /** Returns whether it is time to drain. */
  add(piece: Piece): boolean
  /** Yields all the pieces, encoded, one partition after another, and forgets them. */
  drain(schema: Schema): AsyncGenerator<Piece>
  close(): void
}

export function createWaitingPieces(encode: EncodeRows): WaitingPieces {
  const partitions = new Map<string, Entry[]>()
  let descriptor: number | undefined
  let end = 0
  let count = 0

  function read(entries: readonly Entry[]): Uint8Array<ArrayBuffer>[] {
    const { buffer } = Buffer.allocUnsafeSlow(entries.reduce((sum, { length }) => sum + length, 0))
    let at = 0
    return entries.map(({ offset, length }) => {
      const bytes = new Uint8Array(buffer, at, length)
      at += readSync(descriptor as number, bytes, 0, length, offset)
      return bytes
    })
  }

  function close(): void {
    if (descriptor !== undefined) closeSync(descriptor)
    descriptor = undefined
    partitions.clear()
    end = count = 0
  }

  return {
    close,
    add({ partition, bytes, size, meta, isPacked }) {
      const offset = end
      try {
        descriptor ??= openScratchFile()
        for (const range of bytes) writeFileSync(descriptor, range)
      } catch (error) {
        throw noRoom(error as Error)
      }
      for (const range of bytes) end += range.length
      const entries = partitions.get(partition) ?? []
      partitions.set(partition, entries)
      entries.push({ offset, length: end - offset, size, meta, isPacked })
      return ++count >= MOST_PIECES || end >= MOST_BYTES
    },
    async *drain(schema) {
      for (const [partition, entries] of partitions) {
        for (const group of groupsOf(entries)) {
          const { isPacked, size, meta } = group[0]
          const bytes = read(group)
          const batches = isPacked && bytes.map((packed) => unpackRows(packed, schema))
          const piece = batches ? await encode(partition, batches, schema) : { partition, bytes, size, meta }
          release(bytes, piece.bytes)
          yield piece
        }
      }
      close()
    },
  }
}

/** Runs of packed rows that make a row group together, and each encoded piece alone. */
function* groupsOf(entries: readonly Entry[]): Generator<Entry[]> {
  for (let start = 0, end = 1; start < entries.length; start = end++) {
    let bytes = entries[start].length
    while (entries[start].isPacked && entries[end]?.isPacked && bytes < GROUP_BYTES) bytes += entries[end++].length
    yield entries.slice(start, end)
  }
}

function noRoom(cause: Error): EtlError {
  const reason = `rows cannot wait for their partition's turn in ${tmpdir()} (${cause.message})`
  const hint = 'Set TMPDIR to a folder with 1 GB of room.'
  return new EtlError({ code: 'storage.no_spool', reason, hint, place: { path: ['partition_by'] } }, { cause })
}
