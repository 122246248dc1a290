export type { ApiComponent, ApiFailure, ApiPipeline, ApiPlugin, ApiRun, ApiRunDetail } from './api/schemas.js'
export type { ServerOptions } from './options.js'
export type { Executor, Job, Outcome } from './runs/executor.js'
export { type Server, startServer } from './server.js'
