import { EtlError, type InputFile } from '@etl/plugin-api'
import { countLines } from './count-lines.js'

/** Unused bytes that follow every chunk in its buffer, for scanners that read a word at a time. */
export const CHUNK_SLACK = 16

/** A place in a text file. Lines count from 1. */
export interface TextPosition {
  readonly offset: number
  readonly line: number
}

/** Whole records at the start of a buffer of their own, and where they start in the file. */
export interface TextChunk extends TextPosition {
  readonly bytes: Uint8Array
  /** The line that the next chunk starts on. */
  readonly nextLine: number
  /** It reaches the end of the file, so it may be empty or end without a line end. */
  readonly last: boolean
}

interface ChunkOptions {
  readonly start: TextPosition
  /** About how many bytes to a chunk. */
  readonly size: number
  /** Given bytes that start with a record, where the whole records end: 0 if none does, and never inside a CRLF. */
  cut(bytes: Uint8Array): number
  /** This many bytes without a cut are refused, with the hint. */
  readonly limit: number
  readonly hint?: string
  readonly signal: AbortSignal
}

/** Reads a file forwards, once. Chunks may be given away. */
export async function* readChunks(file: InputFile, options: ChunkOptions): AsyncGenerator<TextChunk> {
  let { offset, line } = options.start
  let carry: Uint8Array = new Uint8Array(0)
  for (;;) {
    options.signal.throwIfAborted()
    // One byte more than the file has left shows its end without another read.
    const left = file.size === undefined ? Number.POSITIVE_INFINITY : Math.max(file.size - offset, carry.length) + 1
    const size = Math.min(Math.max(options.size, Math.min(carry.length * 2, options.limit), carry.length + 1), left)
    const buffer = new Uint8Array(Buffer.allocUnsafeSlow(size + CHUNK_SLACK).buffer)
    buffer.set(carry)
    const filled = carry.length + (await file.read(buffer.subarray(carry.length, size), offset + carry.length))
    const last = filled < size
    const end = last ? filled : options.cut(buffer.subarray(0, filled))
    if (end === 0 && !last) {
      if (filled >= options.limit) throw recordTooLong(file, line, options)
      carry = buffer.subarray(0, filled)
      continue
    }
    carry = buffer.slice(end, filled)
    const bytes = buffer.subarray(0, end)
    const nextLine = line + countLines(bytes)
    yield { bytes, offset, line, nextLine, last }
    if (last) return
    offset += end
    line = nextLine
  }
}

function recordTooLong(file: InputFile, line: number, { limit, hint }: ChunkOptions): EtlError {
  const reason = `the record is longer than ${Math.floor(limit / 2 ** 20)} MB`
  return new EtlError({ code: 'data.record_too_long', reason, place: { source: file.path, line }, hint })
}

/** A file whose start can be looked at first, and whose reads may skip ahead even if it is a pipe. */
export interface PeekableFile extends InputFile {
  /** The first `size` bytes, or all if there are fewer. Call it only before `read`, and do not change them. */
  peek(size: number): Promise<Uint8Array>
}

export function peekable(file: InputFile): PeekableFile {
  let head = new Uint8Array(0)
  let consumed = 0
  let ended = false
  const readOn = async (target: Uint8Array, offset: number): Promise<number> => {
    const count = ended ? 0 : await file.read(target, offset)
    consumed = offset + count
    ended = count < target.length
    return count
  }
  return {
    path: file.path,
    size: file.size,
    async peek(size) {
      if (size > head.length && !ended) {
        const longer = new Uint8Array(Math.min(size, (file.size ?? size) + 1))
        longer.set(head)
        head = longer.subarray(0, head.length + (await readOn(longer.subarray(head.length), head.length)))
      }
      return head.subarray(0, size)
    },
    async read(target, offset) {
      const held = head.subarray(offset, offset + target.length)
      target.set(held)
      if (held.length === target.length) return held.length
      while (file.size === undefined && consumed < offset && !ended) {
        await readOn(new Uint8Array(Math.min(offset - consumed, 2 ** 20)), consumed)
      }
      return held.length + (await readOn(target.subarray(held.length), offset + held.length))
    },
  }
}
