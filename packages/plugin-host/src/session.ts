import { join } from 'node:path'
import type { Catalog } from '@etl/core'
import { toFailure } from '@etl/core/edge'
import type { Plugin } from '@etl/plugin-api'
import { Processes } from './isolation/processes.js'
import type { ProcessLimits } from './isolation/program.js'
import { proxyComponent } from './isolation/proxy-component.js'
import { refusal } from './refusal.js'
import { takeLease } from './store/leases.js'
import { locked, type PluginRecord, packageFolder, readRecords } from './store/records.js'
import { sweep } from './store/sweep.js'

/** The plugins that were enabled at one moment. Those versions stay usable, through any swap, until it is closed. */
export interface PluginSession {
  /** The host's catalog with those plugins. No process starts before a pipeline names one of their components. */
  readonly catalog: Catalog
  close(): Promise<void>
}

export async function openSession(root: string, base: Catalog, limits: ProcessLimits): Promise<PluginSession> {
  const { records, releases } = await keepEnabled(root)
  const proxies = records.map((record) => proxyPlugin(root, record, limits))
  async function close(): Promise<void> {
    await Promise.all(proxies.map(({ processes }) => processes.stop()))
    for (const release of releases) release()
    if (records.length > 0) await sweep(root)
  }
  try {
    return { catalog: extend(base, proxies), close }
  } catch (error) {
    await close()
    throw error
  }
}

/** A plugin that the catalog already lists in code stays as it is there. */
export function extend(base: Catalog, proxies: readonly { plugin: Plugin }[]): Catalog {
  const inCode = new Set(base.registrations.map(({ plugin }) => plugin.name))
  try {
    return proxies.reduce((catalog, { plugin }) => (inCode.has(plugin.name) ? catalog : catalog.with(plugin)), base)
  } catch (error) {
    throw refusal('conflict', toFailure(error).reason, 'Only one of them can be enabled.')
  }
}

export function proxyPlugin(
  root: string,
  { name, version, description, folder, entry, components }: PluginRecord,
  limits: ProcessLimits,
): { plugin: Plugin; processes: Processes } {
  const program = { ...limits, name, version, entry: join(packageFolder(root, folder), entry) }
  const processes = new Processes(program, () =>
    locked(root, async () => {
      const current = (await readRecords(root)).find((record) => record.name === name)
      if (current && [current.folder, ...current.replaced].includes(folder))
        return takeLease(root, { need: 'use', folder })
      throw refusal('not_found', `the plugin ${name} was uninstalled`)
    }),
  )
  const proxies = components.map((descriptor, index) => proxyComponent(descriptor, index, processes))
  return { plugin: { name, version, description, components: proxies }, processes }
}

async function keepEnabled(root: string): Promise<{ records: PluginRecord[]; releases: (() => void)[] }> {
  const enabled = async (): Promise<PluginRecord[]> =>
    (await readRecords(root)).filter(({ state }) => state === 'enabled')
  if ((await enabled()).length === 0) return { records: [], releases: [] }
  return locked(root, async () => {
    const records = await enabled()
    return { records, releases: records.map(({ folder }) => takeLease(root, { need: 'keep', folder })) }
  })
}
