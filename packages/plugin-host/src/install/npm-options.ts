import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import type { Environment } from '@etl/core'
import Config from '@npmcli/config'

const require = createRequire(import.meta.url)

export type NpmOptions = Readonly<Record<string, unknown>>

/** Registries, credentials and proxies as npm itself would find them, in `.npmrc` files and `npm_config_*`. */
export async function npmOptions(env: Environment, runScripts: boolean, registry?: string): Promise<NpmOptions> {
  const config = new Config({
    ...require('@npmcli/config/lib/definitions'),
    npmPath: dirname(require.resolve('@npmcli/config/package.json')),
    argv: ['', '', ...(registry ? [`--registry=${registry}`] : [])],
    // A copy, since it writes there.
    env: { ...env },
  })
  await config.load()
  return {
    ...config.flat,
    ignoreScripts: !runScripts,
    // A version that was published a moment ago must be found.
    preferOnline: true,
    retry: { retries: 1, minTimeout: 500 },
    audit: false,
    global: false,
    // These would report success, and install nothing.
    dryRun: false,
    packageLockOnly: false,
    packageLock: false,
    installLinks: true,
  }
}
