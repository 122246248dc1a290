import { createHash } from 'node:crypto'

// HMAC-SHA-256 (RFC 2104, FIPS 180-4) over cells where they lie. Node's own needs an object and several native calls
// for each value, which cost far more than the two blocks that a short value takes here.

const BLOCK = 64

const PRIMES: number[] = []
for (let candidate = 2; PRIMES.length < 64; candidate++) {
  if (PRIMES.every((prime) => candidate % prime !== 0)) PRIMES.push(candidate)
}
const fractionBits = (root: number): number => (root % 1) * 2 ** 32
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)))
const INITIAL_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)))

/** Returns the digest of `bytes` from `start` up to `end` as eight words, which its next call overwrites. */
export type Hmac = (bytes: Uint8Array, start: number, end: number) => Int32Array

export function createHmac(secret: string): Hmac {
  const given = Buffer.from(secret)
  const key = Buffer.alloc(BLOCK)
  key.set(given.length > BLOCK ? createHash('sha256').update(given).digest() : given)
  const schedule = new Int32Array(64)
  const [inner, outer] = [0x36363636, 0x5c5c5c5c].map((pad) => {
    const state = new Int32Array(8)
    for (let word = 0; word < 16; word++) schedule[word] = key.readInt32BE(word * 4) ^ pad
    compress(INITIAL_STATE, schedule, state)
    return state
  })
  const digest = new Int32Array(8)
  return (bytes, start, end) => {
    let state = inner
    // The last block ends with the length in bits, after at least the one byte that marks the end.
    for (let at = start; at < end + 9; at += BLOCK) {
      loadBlock(schedule, bytes, at, end)
      if (at + BLOCK >= end + 9) {
        schedule[14] = (BLOCK + end - start) >>> 29
        schedule[15] = (BLOCK + end - start) << 3
      }
      compress(state, schedule, digest)
      state = digest
    }
    for (let word = 0; word < 8; word++) {
      schedule[word] = digest[word]
      schedule[word + 8] = 0
    }
    schedule[8] = 1 << 31
    schedule[15] = (BLOCK + 32) * 8
    compress(outer, schedule, digest)
    return digest
  }
}

function loadBlock(schedule: Int32Array, bytes: Uint8Array, from: number, end: number): void {
  const size = Math.min(end - from, BLOCK)
  for (let word = 0; word < 16; word++) schedule[word] = 0
  for (let at = 0; at < size; at++) schedule[at >> 2] |= bytes[from + at] << (24 - (at & 3) * 8)
  if (size >= 0 && size < BLOCK) schedule[size >> 2] |= 0x80 << (24 - (size & 3) * 8)
}

function rotate(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits))
}

/** Takes a state through the block in the first 16 words of `schedule`. */
function compress(state: Int32Array, schedule: Int32Array, next: Int32Array): void {
  const constants = ROUND_CONSTANTS
  for (let round = 16; round < 64; round++) {
    const far = schedule[round - 15]
    const near = schedule[round - 2]
    const mixed =
      ((rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10))) | 0
    schedule[round] = mixed + schedule[round - 16] + schedule[round - 7]
  }
  let a = state[0]
  let b = state[1]
  let c = state[2]
  let d = state[3]
  let e = state[4]
  let f = state[5]
  let g = state[6]
  let h = state[7]
  for (let round = 0; round < 64; round++) {
    const first =
      (h + constants[round] + schedule[round] + (g ^ (e & (f ^ g))) + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25))) |
      0
    const second = ((rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) | (c & (a | b)))) | 0
    h = g
    g = f
    f = e
    e = (d + first) | 0
    d = c
    c = b
    b = a
    a = (first + second) | 0
  }
  next[0] = state[0] + a
  next[1] = state[1] + b
  next[2] = state[2] + c
  next[3] = state[3] + d
  next[4] = state[4] + e
  next[5] = state[5] + f
  next[6] = state[6] + g
  next[7] = state[7] + h
}
