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

/** The first buffer that a thread gives away makes V8 discard its optimized code, so do that before there is any. */
export function prepareToMoveBuffers(): void {
  const buffer = new ArrayBuffer(8)
  structuredClone(buffer, { transfer: [buffer] })
}
