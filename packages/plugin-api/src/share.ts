import type { Awaitable, Json } from './data.js'
import type { Closable } from './lifecycle.js'
import type { StagedTransaction } from './sink.js'
import type { SourceRecord } from './state.js'

// For runs on many machines. A source or sink without these members still works on one.

/** A part of the input that any machine can read. It goes through the queue, so it holds no secret. */
export interface Share {
  /** The saved records that its reader needs. It sees no others. */
  readonly ids: readonly string[]
  /** Comes back as `ReadRequest.share`. Equal specs must stand for equal rows. */
  readonly spec: Json
}

/** A source's input, cut up. It is closed once the shares are staged, so it can hold a snapshot for them. */
export interface Division extends Closable {
  /** In source order. */
  readonly shares: readonly Share[]
  /** Each share may commit without the others, and be read again after `close`. */
  readonly independent?: boolean
  /** Whether a share that made these records would have been read otherwise, had it known of the earlier ones. */
  conflicts?(records: readonly SourceRecord[], earlier: readonly SourceRecord[]): boolean
}

/** Where any machine can leave rows for another to commit. */
export interface SharedStaging {
  /**
   * Opens a place for this attempt alone, in which no table changes its layout. Its receipt is for
   * `Transaction.adopt`, or null if it holds no rows.
   */
  begin(signal: AbortSignal): Awaitable<StagedTransaction>
  /** Drops all that this pipeline has staged. */
  sweep(): Awaitable<void>
}
