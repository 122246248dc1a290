export { checkQueue } from './broker.js'
export { type QueuedRunOptions, runOnQueue } from './client.js'
export type { QueuedRunResult } from './jobs.js'
export { type QueueWorker, startWorker, type WorkerOptions } from './worker.js'
