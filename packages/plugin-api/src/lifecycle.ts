import type { Awaitable } from './data.js'

export interface Closable {
  /** Core calls it once, on every way out, in the reverse order of construction. */
  close?(): Awaitable<void>
}
