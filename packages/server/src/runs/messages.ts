import type { Log, Progress, RunOptions } from '@etl/core'
import type { Failure } from '@etl/plugin-api'
import type { ServerOptions } from '../options.js'
import type { Outcome } from './executor.js'

export interface Order extends Pick<ServerOptions, 'home' | 'catalog' | 'history'> {
  readonly name: string
  readonly config: unknown
  readonly options: Pick<RunOptions, 'id' | 'once' | 'fullRefresh' | 'threads'>
}

export type ToRunner = Order | 'cancel'

export interface Report {
  readonly result?: Outcome
  readonly failure?: Failure
}

export type FromRunner =
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'log'; readonly entry: Parameters<Log> }
  | ({ readonly kind: 'report' } & Report)
