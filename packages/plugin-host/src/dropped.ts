import { statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { toFailure } from '@etl/core/edge'
import type { Failure } from '@etl/plugin-api'
import type { PluginHost, PluginInfo } from './host.js'
import { namesIn } from './store/leases.js'

export type Drop = { readonly file: string } & ({ readonly plugin: PluginInfo } | { readonly failure: Failure })

/**
 * Installs the tarballs in the plugin folder, and removes them. One that is refused gets the ending `.rejected`. One
 * that changed within `quietMs` may still be being written, and is left for the next call.
 */
export async function installDropped(host: PluginHost, quietMs = 0): Promise<Drop[]> {
  const drops: Drop[] = []
  for (const file of namesIn(host.folder).filter((name) => /^[^.].*\.(tgz|tar\.gz)$/.test(name))) {
    const path = join(host.folder, file)
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile() || (quietMs > 0 && Date.now() - stats.ctimeMs < quietMs)) continue
    try {
      drops.push({ file, plugin: await host.install(path) })
      await rm(path, { force: true })
    } catch (error) {
      drops.push({ file, failure: toFailure(error) })
      // It is gone if another process took it meanwhile.
      await rename(path, `${path}.rejected`).catch(() => {})
    }
  }
  return drops
}
