import { createHash } from 'node:crypto'
import { type Content, chunksOf } from '../content/content.js'

export interface Prefix {
  readonly bytes: number
  readonly hash: string
  /** Whether it ends a line. */
  readonly closed: boolean
}

/** Hashes ever longer prefixes of the content, reading each byte once. A prefix is shorter only at the end. */
export function createDigest(content: Content): (end?: number) => Promise<Prefix> {
  const hash = createHash('sha256')
  let bytes = 0
  let closed = true
  return async (end = Infinity) => {
    for await (const chunk of chunksOf(content, bytes, Math.min(end, content.size ?? Infinity))) {
      hash.update(chunk)
      bytes += chunk.length
      closed = endsLine(chunk)
    }
    return { bytes, hash: hash.copy().digest('base64url'), closed }
  }
}

/** Whether the content has a line break at this offset. */
export async function breaksAt(content: Content, offset: number): Promise<boolean> {
  const next = new Uint8Array(2)
  await content.read(next, offset)
  return isBreak(next[0] || next[1])
}

export async function endsLineAt(content: Content, offset: number): Promise<boolean> {
  const last = new Uint8Array(Math.min(2, offset))
  await content.read(last, offset - last.length)
  return offset === 0 || endsLine(last)
}

// In UTF-16 a zero byte stands before or after the break.
function endsLine(bytes: Uint8Array): boolean {
  return isBreak(bytes[bytes.length - 1] || bytes[bytes.length - 2])
}

function isBreak(byte: number): boolean {
  return byte === 0x0a || byte === 0x0d
}
