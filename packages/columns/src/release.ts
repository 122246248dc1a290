import { MessageChannel, type MessagePort } from 'node:worker_threads'

/** Smaller buffers are cheap to copy and to collect. */
const SMALLEST = 2048

let nowhere: MessagePort | undefined

/** The buffers under a value that are worth moving or freeing. */
export function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    const { buffer } = value
    // One of a pool's size may be a pool, which others still use.
    const isWorthIt = buffer.byteLength >= SMALLEST && buffer.byteLength !== Buffer.poolSize
    if (isWorthIt && buffer instanceof ArrayBuffer) found.add(buffer)
  } else if (typeof value === 'object' && value !== null) {
    const inner = Array.isArray(value) ? value : value instanceof Map ? value.values() : Object.values(value)
    for (const item of inner) if (typeof item === 'object') buffersIn(item, found)
  }
  return found
}

/**
 * Frees the buffers under a value that was given away and has been used, but for those under `kept`, by sending them to
 * a closed port. The collector would let tens of megabytes of them pile up first.
 */
export function release(used: unknown, kept?: unknown): void {
  const buffers = buffersIn(used)
  for (const buffer of buffersIn(kept)) buffers.delete(buffer)
  if (buffers.size === 0) return
  if (!nowhere) {
    nowhere = new MessageChannel().port1
    nowhere.close()
  }
  nowhere.postMessage(null, [...buffers])
}
