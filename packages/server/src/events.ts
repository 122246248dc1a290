import type { EventEmitter } from 'node:events'
import type { Run } from './runs/run.js'

/** What the server's parts tell each other, and its clients. */
export type Events = EventEmitter<{
  /** A run was queued, started or made progress. */
  run: [Run]
  ended: [Run]
  /** Something in the list of pipelines changed. */
  pipelines: []
  plugins: []
}>
