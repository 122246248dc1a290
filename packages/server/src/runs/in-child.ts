import { fork } from 'node:child_process'
import { once } from 'node:events'
import type { Environment } from '@etl/core'
import { EtlError } from '@etl/plugin-api'
import type { Executor } from './executor.js'
import type { FromRunner, Order, Report, ToRunner } from './messages.js'

// How long a cancelled run gets to clean up. Commits are atomic, so killing it loses nothing that was committed.
const CANCEL_MS = 10_000

/** Gives each run a process, so that no load or crash holds up the server. */
export function inChildProcess(setting: Pick<Order, 'home' | 'catalog' | 'history'>, env: Environment): Executor {
  const { home, catalog, history } = setting
  return async ({ name, config }, { id, once: takeOnce, fullRefresh, threads, signal, onProgress, onLog }) => {
    const child = fork(new URL('./runner.js', import.meta.url), {
      env: { ...env, ETL_TOKEN: undefined },
      execArgv: [],
      serialization: 'advanced',
      // What it prints has not passed the filter for secrets.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // Out of reach of a terminal's Ctrl-C, which asks the server for a graceful end.
      detached: true,
    })
    // A message can fail only when the process has ended, which is reported below.
    const send = (message: ToRunner): boolean => child.send(message, () => {})
    let report: Report = {}
    child.on('message', (message: FromRunner) => {
      if (message.kind === 'progress') onProgress(message.progress)
      else if (message.kind === 'log') onLog(...message.entry)
      else report = message
    })
    let killer: NodeJS.Timeout | undefined
    const cancel = (): void => {
      send('cancel')
      killer = setTimeout(() => child.kill('SIGKILL'), CANCEL_MS)
    }
    signal.addEventListener('abort', cancel)
    const closed = once(child, 'close')
    if (child.connected)
      send({ home, catalog, history, name, config, options: { id, once: takeOnce, fullRefresh, threads } })

    const [code, killedBy] = await closed.finally(() => {
      signal.removeEventListener('abort', cancel)
      clearTimeout(killer)
    })
    const { result, failure } = report
    if (result && !failure) return result
    const reason = `the run's process ${killedBy ? `was ended by ${killedBy}` : `exited with code ${code}`}`
    throw Object.assign(new EtlError(failure ?? { code: 'run.crashed', reason }), { result })
  }
}
