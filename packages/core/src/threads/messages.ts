import type { Failure } from '@etl/plugin-api'
import type { Log } from '../build/scope.js'
import type { Outcome, Task } from '../run/lane.js'
import type { Link } from '../run/link.js'
import type { Blueprint } from './blueprint.js'

/** The first message to a worker. */
export interface Setup {
  readonly pipeline: string
  readonly source?: Blueprint
  readonly processors: readonly (Blueprint | undefined)[]
  readonly links: readonly Link[]
  readonly sink?: Blueprint
  readonly keepRejects: boolean
}

export type ToWorker = Setup | Task

/** A worker answers its messages one by one, in order. */
export type FromWorker =
  | { readonly kind: 'done'; readonly outcome?: Outcome }
  | { readonly kind: 'failed'; readonly failure: Failure }
  | { readonly kind: 'log'; readonly entry: Parameters<Log> }

// Smaller buffers are cheap to copy, and may be a pool that others still use.
const SMALLEST_MOVED = 64 * 1024 + 1

/** The buffers under a value that are worth moving instead of copying. */
export function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && value.buffer.byteLength >= SMALLEST_MOVED) found.add(value.buffer)
  } else if (typeof value === 'object' && value !== null) {
    const inner = Array.isArray(value) ? value : value instanceof Map ? value.values() : Object.values(value)
    for (const item of inner) if (typeof item === 'object') buffersIn(item, found)
  }
  return found
}
