// Data is plain values only, so all of it crosses threads and processes.

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json }
export type Awaitable<T> = T | Promise<T>

export type DataType =
  | { readonly kind: 'boolean' | 'int32' | 'int64' | 'float32' | 'float64' }
  | { readonly kind: 'string' | 'binary' | 'json' | 'uuid' | 'date' | 'time' }
  /** With `utc`, an instant. Without, a wall-clock reading in no zone. */
  | { readonly kind: 'timestamp'; readonly unit: 'us' | 'ns'; readonly utc: boolean }
  /** At most 38 digits. Longer numbers travel as strings. */
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }

/** How values are written as text, where that is not `1234.5` and ISO 8601. */
export interface Spelling {
  readonly decimal?: string
  readonly thousands?: string
  /** A date, time or timestamp pattern, such as `dd.MM.yyyy`. */
  readonly format?: string
}

export interface Field {
  readonly name: string
  readonly type: DataType
  /** The source promises that no value is null. */
  readonly required?: boolean
  /** The type was found from values, so a later one may widen it. `empty`: only nulls were seen. */
  readonly inferred?: 'values' | 'empty'
  /** A target's number type that an earlier commit inferred. Text that it would have kept, like `004`, does not fit. */
  readonly guessed?: boolean
  readonly spelling?: Spelling
  /** On a string field: what the text stands for, such as numbers left as typed or too long for `decimal`. */
  readonly holds?: DataType
  /** The type's name in the system it came from, so that a target of the same system can keep it. */
  readonly native?: { readonly system: string; readonly type: string }
}

export type LoadMode = 'append' | 'overwrite' | 'upsert'

export interface Schema {
  readonly table: string
  /** Names are unique, letter for letter. */
  readonly fields: readonly Field[]
  readonly key?: readonly string[]
  /** How this one table loads, in place of the sink's own mode. */
  readonly mode?: LoadMode
  /** Its rows are changes to apply by key. */
  readonly changes?: boolean
}

/**
 * Arrow layout at offset 0. Bitmaps are least significant bit first. What a null's slot holds is unspecified, and
 * arrays may be longer than the batch needs.
 *
 * | Type | `values` |
 * |---|---|
 * | boolean | `Uint8Array` bitmap |
 * | int32; date (days since 1970) | `Int32Array` |
 * | int64; time (microseconds); timestamp (units since 1970) | `BigInt64Array` |
 * | float32, float64 | `Float32Array`, `Float64Array` |
 * | decimal | `BigInt64Array`: the unscaled value's low half, then its high half |
 * | uuid | `Uint8Array`, 16 bytes each |
 * | string and json (valid UTF-8); binary | `Uint8Array`, row `i` from `offsets[i]` to `offsets[i + 1]` |
 */
export interface Column {
  readonly values: Uint8Array | Int32Array | BigInt64Array | Float32Array | Float64Array
  readonly offsets?: Int32Array
  /** A set bit is a value, a clear one a null. Absent: no nulls. */
  readonly validity?: Uint8Array
  /** Changes only: a set bit marks a cell that the update left as it was, and whose value is unknown. */
  readonly unchanged?: Uint8Array
  /** Changes only, on key columns: each row's key before the change. Absent: no key changed. */
  readonly before?: Column
}

/** Where each row of a batch came from, so that a later step can name it. */
export interface Origin {
  /** A file's path or a table's name. */
  readonly source: string
  /** Each row's first line, from 1. For input without lines, its row number, and `unit` says so. */
  readonly lines: Float64Array
  readonly unit?: 'row'
  /** Each row as it stood in the input. Present when `ReadRequest.keepText` asked for it. */
  readonly text?: Column
}

/** The codes in `Changes.operations`. A delete holds its key; a truncate holds only nulls. */
export const Operation = { insert: 0, update: 1, delete: 2, snapshot: 3, truncate: 4 } as const

export interface Changes {
  readonly operations: Uint8Array
  /** Each change's place in the source's log, as strings. */
  readonly positions?: Column
}

/** Immutable. Yielding or returning a batch gives its buffers away: core may move or free them. */
export interface Batch {
  readonly kind: 'batch'
  readonly schema: Schema
  readonly length: number
  /** One for each of `schema.fields`. */
  readonly columns: readonly Column[]
  readonly origin?: Origin
  /** Present when `schema.changes` is set. */
  readonly changes?: Changes
  /** From a source: nothing else uses its buffers, so core moves and frees them instead of copying them. */
  readonly exclusive?: boolean
}

export type Row = Record<string, unknown>
