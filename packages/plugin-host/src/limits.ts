import type { Environment } from '@etl/core'
import { EtlError } from '@etl/plugin-api'
import type { ProcessLimits } from './isolation/program.js'

export interface Limits extends ProcessLimits {
  /** A plugin's tarball. */
  readonly packageMb: number
  /** What the tarball holds. */
  readonly unpackedMb: number
}

export function limitsOf(env: Environment): Limits {
  const read = (name: string, fallback: number): number => {
    const text = env[name]
    if (!text) return fallback
    if (/^[1-9]\d{0,5}$/.test(text)) return Number(text)
    throw new EtlError({ code: 'config.invalid_option', reason: `${name} must be a whole number from 1 to 999999` })
  }
  return {
    memoryMb: read('ETL_PLUGIN_MEMORY_MB', 1024),
    timeoutSeconds: read('ETL_PLUGIN_TIMEOUT_SECONDS', 30),
    packageMb: read('ETL_PLUGIN_PACKAGE_MB', 100),
    unpackedMb: read('ETL_PLUGIN_UNPACKED_MB', 500),
  }
}
