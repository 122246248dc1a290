import { randomUUID } from 'node:crypto'
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { viewOf } from '@etl/columns'
import { EtlError } from '@etl/plugin-api'
import type { PlainOpener } from './data-page.js'
import { corrupt } from './faults.js'
import { plainReader, type ValueReader } from './values.js'

/** What the open pages of all columns may take together. */
const BUDGET = 24 << 20
const PIECE_BYTES = 1 << 15

interface Piece {
  readonly start: number
  readonly size: number
  readonly count: number
}

/**
 * A row needs a page of every column, and a page is decompressed whole. In a wide table with large pages that is more
 * than memory should hold, so such pages wait in a nameless temporary file, and come back a piece at a time.
 */
export class Spill {
  private file?: number
  private end = 0

  constructor(
    /** What is left for pages to stay in memory. */
    private budget = BUDGET,
  ) {}

  /** For one column, whose pages take turns in one place in the file. `moved` hears when one has gone there. */
  opener(moved: () => void): PlainOpener {
    let place = 0
    let room = 0
    let held = 0
    return (bytes, width) => {
      this.budget += held
      held = bytes.length <= Math.max(this.budget, 2 * PIECE_BYTES) ? bytes.length : 0
      this.budget -= held
      if (held === bytes.length) return plainReader(bytes)
      if (bytes.length > room) {
        place = this.end
        room = Math.ceil(1.25 * bytes.length)
        this.end += room
      }
      this.transfer(writeSync, bytes, place)
      const pieces = cutPieces(bytes, width)
      moved()
      return this.pieceReader(pieces, place)
    }
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file)
  }

  private pieceReader(pieces: Piece[], place: number): ValueReader {
    let buffer = new Uint8Array(0)
    let read = plainReader(buffer)
    let left = 0
    return (out, count) => {
      for (let wanted = count; wanted > 0; ) {
        if (left === 0) {
          const piece = pieces.shift()
          if (!piece) throw corrupt('a page ends before its last value')
          if (buffer.length < piece.size) buffer = new Uint8Array(piece.size)
          this.transfer(readSync, buffer.subarray(0, piece.size), place + piece.start)
          read = plainReader(buffer.subarray(0, piece.size))
          left = piece.count
        }
        const length = Math.min(left, wanted)
        read(out, length)
        left -= length
        wanted -= length
      }
    }
  }

  private transfer(
    move: (file: number, bytes: Uint8Array, offset: number, length: number, position: number) => number,
    bytes: Uint8Array,
    position: number,
  ): void {
    try {
      this.file ??= openNameless()
      for (let done = 0; done < bytes.length; )
        done += move(this.file, bytes, done, bytes.length - done, position + done)
    } catch (error) {
      throw new EtlError({
        code: 'storage.temporary_file',
        reason: `its large pages cannot be kept in a temporary file (${(error as Error).message})`,
        hint: 'Free some space, or set TMPDIR to another folder.',
      })
    }
  }
}

function openNameless(): number {
  const path = join(tmpdir(), `etl-${randomUUID()}`)
  const file = openSync(path, 'wx+', 0o600)
  unlinkSync(path)
  return file
}

/** Cuts PLAIN bytes between values. What follows the last whole value is left out. */
function cutPieces(bytes: Uint8Array, width: number): Piece[] {
  const view = viewOf(bytes)
  const pieces: Piece[] = []
  for (let start = 0, end = 0; ; start = end) {
    let count = 0
    if (width > 0) {
      count = Math.min(Math.ceil(PIECE_BYTES / width), Math.floor((bytes.length - start) / width))
      end += count * width
    }
    for (; width === 0 && end - start < PIECE_BYTES && end + 4 <= bytes.length; count++) {
      const next = end + 4 + view.getUint32(end, true)
      if (next > bytes.length) break
      end = next
    }
    if (count === 0) return pieces
    pieces.push({ start, size: end - start, count })
  }
}
