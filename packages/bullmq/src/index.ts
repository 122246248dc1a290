export { type QueuedRunOptions, runOnQueue } from './client.js'
export { type QueueWorker, startWorker, type WorkerOptions } from './worker.js'
