import { createHash } from 'node:crypto'
import type { S3 } from '@aws-sdk/client-s3'
import type { Location } from './location.js'

export type Upload = Location & { readonly UploadId: string }

interface PartWriter {
  write(bytes: Uint8Array): Promise<void>
  /** Sends the rest, and returns each part's ETag. */
  finish(): Promise<string[]>
  /** Waits for the parts that are under way, whatever becomes of them. */
  settle(): Promise<unknown>
}

const FIRST_PART_BYTES = 8 * 1024 * 1024
/** An object has at most 10,000 parts, so they double in size after every so many. */
const PARTS_PER_SIZE = 1000
const PARTS_AT_ONCE = 3

export function createPartWriter(client: S3, upload: Upload, abortSignal: AbortSignal): PartWriter {
  const etags: Promise<string>[] = []
  let held: Uint8Array[] = []
  let heldBytes = 0
  const room = (): number => FIRST_PART_BYTES * 2 ** Math.floor(etags.length / PARTS_PER_SIZE) - heldBytes

  async function send(): Promise<void> {
    await etags.at(-PARTS_AT_ONCE)
    const Body = Buffer.concat(held)
    held = []
    heldBytes = 0
    const ContentMD5 = createHash('md5').update(Body).digest('base64')
    const etag = client
      .uploadPart({ ...upload, PartNumber: etags.length + 1, Body, ContentMD5 }, { abortSignal })
      .then(({ ETag = '' }) => ETag)
    // A later write, or `finish`, throws it.
    etag.catch(() => {})
    etags.push(etag)
  }

  return {
    async write(bytes) {
      abortSignal.throwIfAborted()
      for (let at = 0; at < bytes.length; ) {
        const piece = bytes.subarray(at, at + room())
        held.push(piece)
        heldBytes += piece.length
        at += piece.length
        if (room() === 0) await send()
      }
    },
    async finish() {
      if (heldBytes > 0 || etags.length === 0) await send()
      return Promise.all(etags)
    },
    settle: () => Promise.allSettled(etags),
  }
}
