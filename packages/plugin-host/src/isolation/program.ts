import { fileURLToPath } from 'node:url'
import type { Environment } from '@etl/core'
import { EtlError } from '@etl/plugin-api'

export interface ProcessLimits {
  /** Resident memory of one plugin process. */
  readonly memoryMb: number
  /** How long it may go without a heartbeat, or take to load or to close. */
  readonly timeoutSeconds: number
}

/** One installed version of a plugin, as something to start. */
export interface Program extends ProcessLimits {
  readonly name: string
  readonly version: string
  /** The absolute path of its entry module. */
  readonly entry: string
}

// Facts about the machine, without which a plugin would act otherwise than in the host. None is a secret.
const INHERITED = ['TZ', 'TMPDIR', 'NODE_EXTRA_CA_CERTS', 'SystemRoot']

// Rows and their columns live for one batch. Left to itself, V8 takes them to last, and runs many full collections.
const ROWS_DIE_YOUNG = ['--no-allocation-site-pretenuring', '--heap-growing-percent=300', '--min-semi-space-size=16']

export function commandOf(program: Program, task: 'serve' | 'answer'): { args: string[]; env: Environment } {
  const { entry, memoryMb } = program
  const child = fileURLToPath(new URL('./child.js', import.meta.url))
  return {
    // The heap limit makes V8 collect garbage before the watchdog has cause to act.
    args: [`--max-old-space-size=${memoryMb}`, ...ROWS_DIE_YOUNG, child, task, entry, String(memoryMb)],
    env: Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
  }
}

interface Ending {
  readonly lastWords: string
  readonly code: number | null
  readonly signal: NodeJS.Signals | null
}

export function crashOf({ name, version }: Program, { lastWords, code, signal }: Ending): EtlError {
  const what = lastWords || (signal ? `was ended by ${signal}` : `exited with code ${code}`)
  const limit = what.startsWith('used more') ? 'MEMORY_MB' : what.startsWith('did not') ? 'TIMEOUT_SECONDS' : undefined
  const hint = limit && `ETL_PLUGIN_${limit} sets the limit.`
  return new EtlError({ code: 'plugin.crashed', reason: `the plugin ${name}@${version} ${what}`, hint })
}

export function silence({ timeoutSeconds }: Program): string {
  return `did not answer for ${timeoutSeconds} s`
}
