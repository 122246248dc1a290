export type { ServerOptions } from './options.js'
export type { Executor, Job, Outcome } from './runs/executor.js'
export { type Server, startServer } from './server.js'
