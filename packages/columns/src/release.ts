import { MessageChannel, type MessagePort } from 'node:worker_threads'

// Smaller buffers are cheap to copy and to collect, and may be a pool that others still use.
const SMALLEST = Buffer.poolSize + 1

let nowhere: MessagePort | undefined

/** The buffers under a value that are worth moving or freeing. */
export function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && value.buffer.byteLength >= SMALLEST) found.add(value.buffer)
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
