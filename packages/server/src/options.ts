import type { Environment } from '@etl/core'
import type { Executor } from './runs/executor.js'

/** Catalogs are given as the URLs of modules that export them, since each run's process loads its own. */
export interface ServerOptions {
  /** The folder of pipeline files. */
  readonly dir: string
  /** The state folder, for plugins and the token. */
  readonly home: string
  readonly catalog: string
  /** The store that logs every run, and keeps the state of pipelines that name none. */
  readonly history: { readonly catalog: string; readonly config: unknown }
  /** For pipelines, `ETL_TOKEN` and the `ETL_PLUGIN_*` limits. Default: `process.env`. */
  readonly env?: Environment
  /** Default: 127.0.0.1. */
  readonly host?: string
  /** Default: a free one. */
  readonly port?: number
  /** How many runs at once, not counting continuous ones. Default: 4. */
  readonly concurrency?: number
  /** For each run. */
  readonly threads?: number
  /** How long `close` lets runs go on before it cancels them. Default: 20. */
  readonly graceSeconds?: number
  /** Drops older runs from the log, but for each pipeline's last of each status. Default: all are kept. */
  readonly keepDays?: number
  /** Logs are JSON lines on stdout. Default: `info`. */
  readonly logLevel?: 'debug' | 'info' | 'warn' | 'silent'
  /** The URL of a module that imports `@etl/server/runner`, for a program that has bundled it. */
  readonly runner?: string
  /** How a run is carried out. Default: in a child process. */
  readonly executor?: Executor
}
