import type { Awaitable, Batch, Row, Schema } from './data.js'
import type { Failure } from './error.js'
import type { Closable } from './lifecycle.js'
import type { Demand } from './scan.js'

/**
 * Refuses one row, which the caller then leaves out. Core adds the row's place to the failure. It throws, unless
 * `on_error` keeps the row.
 */
export type RejectRow = (batch: Batch, row: number, failure: Failure) => void

export interface StepContext {
  readonly reject: RejectRow
  /** What the tables named in `depends_on` made of the same input. */
  readonly outputs: Readonly<Record<string, Batch>>
}

/** A processor bound to one input schema. */
export interface Step {
  /** What `apply` returns. Only a step that returns plain rows may leave it out, to have their types inferred. */
  readonly schema?: Schema
  apply(batch: Batch, context: StepContext): Awaitable<Batch | readonly Row[]>
  /** Yields the rows that it held back, at the end of the input. A run with such a step commits only once. */
  finish?(): Iterable<Batch> | AsyncIterable<Batch>
}

export interface Processor extends Closable {
  /** Batches are independent, so each thread may have an instance. Otherwise one sees every batch, in order. */
  readonly stateless?: boolean
  /** Called for each table, and again when its schema changes. Column and type mistakes are thrown here. */
  bind(input: Schema, outputs: Readonly<Record<string, Schema>>): Awaitable<Step>
  /** Turns what is wanted of its output into what it wants of its input. Absent: everything, as it comes. */
  pushDown?(demand: Demand): Awaitable<Demand>
  /**
   * Throws a mistake that only all tables together show. With it, core first binds the processor to every table that the
   * source can `discover`, and calls this before any row moves.
   */
  verify?(): Awaitable<void>
  /** A run begins: forget the rows of earlier runs. */
  reset?(): void
  /** The rows since the last commit were dropped and will come again: forget them. */
  rollBack?(): void
  /** The rows so far are committed. */
  commit?(): void
}
