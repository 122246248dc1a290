import { hash } from 'node:crypto'

const BLOCK = 64
const DIGEST = 32
/** Values of up to this many bytes are hashed without making a buffer. */
const SHORT = 1024

/** Returns the digest of these bytes in hexadecimal. */
export type Hmac = (bytes: Uint8Array, start: number, end: number) => string

/** HMAC-SHA-256 (RFC 2104) by two one-shot hashes. Node's own makes an object for each value, which doubles the time. */
export function createHmac(secret: string): Hmac {
  const given = Buffer.from(secret)
  const key = given.length > BLOCK ? hash('sha256', given, 'buffer') : given
  const padded = (pad: number, room: number): Buffer => {
    const block = Buffer.alloc(BLOCK + room, pad)
    block.set(key.map((byte) => byte ^ pad))
    return block
  }
  const outer = padded(0x5c, DIGEST)
  const short = padded(0x36, SHORT)
  const shortViews = Array.from({ length: SHORT + 1 }, (_, size) => short.subarray(0, BLOCK + size))
  return (bytes, start, end) => {
    const size = end - start
    const inner = size <= SHORT ? shortViews[size] : padded(0x36, size)
    for (let at = 0; at < size; at++) inner[BLOCK + at] = bytes[start + at]
    const digest = hash('sha256', inner, 'binary')
    for (let at = 0; at < DIGEST; at++) outer[BLOCK + at] = digest.charCodeAt(at)
    return hash('sha256', outer, 'hex')
  }
}
