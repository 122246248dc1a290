export { type QueuedRunOptions, runOnQueue } from './client.js'
export type { QueuedRunResult } from './jobs.js'
export { checkQueue } from './redis.js'
export { type QueueWorker, startWorker, type WorkerOptions } from './worker.js'
