import { hash } from 'node:crypto'

const BLOCK = 64
const DIGEST = 32

/** Returns the digest of a value in hexadecimal. */
export type Hmac = (value: Uint8Array) => string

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
  let inner = padded(0x36, 0)
  return (value) => {
    if (inner.length < BLOCK + value.length) inner = padded(0x36, value.length * 2)
    inner.set(value, BLOCK)
    outer.write(hash('sha256', new Uint8Array(inner.buffer, 0, BLOCK + value.length), 'binary'), BLOCK, 'binary')
    return hash('sha256', outer, 'hex')
  }
}
