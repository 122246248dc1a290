import type { Scalar } from '../contract.js'

/** A driver's value as saved state holds it: exact, and with its kind, which decides how SQLite compares it. */
export function saveScalar(value: Scalar): string {
  if (value instanceof Uint8Array) return `bytes:${Buffer.from(value).toString('hex')}`
  return `${typeof value === 'string' ? 'text' : typeof value === 'bigint' ? 'integer' : 'real'}:${value}`
}

export function restoreScalar(saved: string): Scalar {
  const text = saved.slice(saved.indexOf(':') + 1)
  if (saved.startsWith('bytes:')) return Buffer.from(text, 'hex')
  if (saved.startsWith('integer:')) return BigInt(text)
  return saved.startsWith('real:') ? Number(text) : text
}
