import { closeSync, readSync, writevSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { release } from '@etl/columns'
import { EtlError, type Schema } from '@etl/plugin-api'
import { openScratchFile } from '../content/scratch-file.js'
import type { EncodeRows, Piece } from './encode.js'
import { GROUP_BYTES } from './latest-rows.js'
import { packRows, unpackRows } from './packed-rows.js'

// Unsorted input brings a few rows of every partition at a time. Written at once, they would need a file open for
// each, and make tiny row groups. So they wait in a temporary file, and are written partition by partition.

const MOST_BYTES = 2 ** 30
/** Bounds the memory for their entries. */
const MOST_PIECES = 250_000

const PACKED = { size: 0, isPacked: true }

interface Entry extends Pick<Piece, 'size' | 'meta'> {
  readonly isPacked?: boolean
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

  function keep(
    partition: string,
    ranges: readonly NodeJS.ArrayBufferView[],
    entry: Omit<Entry, 'offset' | 'length'>,
  ): void {
    const length = ranges.reduce((sum, { byteLength }) => sum + byteLength, 0)
    try {
      descriptor ??= openScratchFile()
      if (writevSync(descriptor, ranges) < length) throw new Error('it is full')
    } catch (error) {
      throw noRoom(error as Error)
    }
    const entries = partitions.get(partition) ?? []
    partitions.set(partition, entries)
    entries.push({ offset: end, length, size: entry.size, meta: entry.meta, isPacked: entry.isPacked })
    end += length
    count++
  }

  function close(): void {
    if (descriptor !== undefined) closeSync(descriptor)
    descriptor = undefined
    partitions.clear()
    end = count = 0
  }

  return {
    close,
    add({ partition, bytes, size, meta, loose }) {
      if (!loose) keep(partition, bytes, { size, meta })
      else for (const rows of loose.partitions) keep(rows.folder, packRows(loose.sorted, rows.start, rows.end), PACKED)
      return count >= MOST_PIECES || end >= MOST_BYTES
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
