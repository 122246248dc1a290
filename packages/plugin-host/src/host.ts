import { join, resolve } from 'node:path'
import { suggest } from '@etl/columns'
import type { Catalog, ComponentDescription, Environment } from '@etl/core'
import type { InstallOptions, Staged } from './install/stage.js'
import type { PluginSource } from './install/tarball.js'
import { type Limits, limitsOf } from './limits.js'
import { refusal } from './refusal.js'
import { extend, openSession, type PluginSession, proxyPlugin } from './session.js'
import { liveLeases, takeLease } from './store/leases.js'
import { locked, type PluginRecord, packageFolder, readRecords, writeRecords } from './store/records.js'
import { removePackage, sweep } from './store/sweep.js'

export interface PluginHostOptions {
  /** The state folder. Plugins live in its folder `plugins`. */
  readonly home: string
  /** What plugins are added to. */
  readonly catalog: Catalog
  /** For the `ETL_PLUGIN_*` limits and npm's settings. No plugin sees it. Default: `process.env`. */
  readonly env?: Environment
}

export interface PluginInfo extends Pick<PluginRecord, 'name' | 'version' | 'description' | 'state' | 'installedAt'> {
  /** Some run, in any process, is using it. */
  readonly inUse: boolean
  readonly components: readonly ComponentDescription[]
}

/** The installed plugins. All that it knows is on disk, so any number of processes may share one state folder. */
export class PluginHost {
  /** A tarball that is dropped here is installed by `installDropped`. */
  readonly folder: string
  private readonly limits: Limits
  private readonly env: Environment
  private readonly base: Catalog

  constructor({ home, catalog, env = process.env }: PluginHostOptions) {
    this.folder = join(resolve(home), 'plugins')
    this.limits = limitsOf(env)
    this.env = env
    this.base = catalog
  }

  open(): Promise<PluginSession> {
    return openSession(this.folder, this.base, this.limits)
  }

  async list(): Promise<PluginInfo[]> {
    return Promise.all((await readRecords(this.folder)).map((record) => this.describe(record)))
  }

  async get(name: string): Promise<PluginInfo> {
    return this.describe(find(await readRecords(this.folder), name))
  }

  /** A new plugin is not enabled yet. A new version takes the place and the state of the old one, once it loads. */
  async install(source: PluginSource, options: InstallOptions = {}): Promise<PluginInfo> {
    const { stage } = await import('./install/stage.js')
    const { folder: root, env, limits } = this
    const folder = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`
    const release = takeLease(root, { need: 'keep', folder })
    try {
      const staged = await stage(source, packageFolder(root, folder), { ...options, env, limits })
      return await this.put((records) => recordOf(staged, folder, records, root))
    } finally {
      release()
      await sweep(root)
    }
  }

  enable(name: string): Promise<PluginInfo> {
    return this.put((records) => ({ ...find(records, name), state: 'enabled' }))
  }

  /** Runs that have started go on. */
  disable(name: string): Promise<PluginInfo> {
    return this.put((records) => ({ ...find(records, name), state: 'disabled' }))
  }

  async uninstall(name: string): Promise<void> {
    const { folder, replaced } = await locked(this.folder, async () => {
      const records = await readRecords(this.folder)
      const record = find(records, name)
      if (this.isInUse(record))
        throw refusal('in_use', `${name} is in use by a run`, 'Disable it, and wait for the run to end or cancel it.')
      await writeRecords(
        this.folder,
        records.filter((other) => other !== record),
      )
      return record
    })
    for (const gone of [folder, ...replaced]) await removePackage(this.folder, gone)
  }

  private async put(change: (records: readonly PluginRecord[]) => PluginRecord): Promise<PluginInfo> {
    const changed = await locked(this.folder, async () => {
      const before = await readRecords(this.folder)
      const record = change(before)
      const records = [...before.filter(({ name }) => name !== record.name), record]
      if (record.state === 'enabled') this.requireFit(records)
      await writeRecords(this.folder, records)
      return record
    })
    return this.describe(changed)
  }

  private requireFit(records: readonly PluginRecord[]): void {
    const enabled = records.filter(({ state }) => state === 'enabled')
    extend(
      this.base,
      enabled.map((record) => proxyPlugin(this.folder, record, this.limits)),
    )
  }

  private isInUse({ folder, replaced }: PluginRecord): boolean {
    return liveLeases(this.folder).some((lease) => lease.need === 'use' && [folder, ...replaced].includes(lease.folder))
  }

  private async describe(record: PluginRecord): Promise<PluginInfo> {
    // Loaded late, since a program that bundles core would otherwise load a second copy for every run.
    const { createCatalog, describeComponents } = await import('@etl/core')
    const { name, version, description, state, installedAt } = record
    const { plugin } = proxyPlugin(this.folder, record, this.limits)
    // Its own components, with the choices that the host's catalog gives for their slots.
    const own = { ...this.base, registrations: createCatalog([plugin]).registrations }
    return {
      name,
      version,
      description,
      state,
      installedAt,
      inUse: this.isInUse(record),
      components: describeComponents(own),
    }
  }
}

function find(records: readonly PluginRecord[], name: string): PluginRecord {
  const record = records.find((one) => one.name === name)
  if (record) return record
  const names = records.map((one) => one.name)
  // Pipelines name a plugin's components, so users often do too.
  const closest =
    records.find(({ components }) => components.some(({ type }) => type === name))?.name ?? suggest(name, names)
  throw refusal('not_found', `no plugin ${JSON.stringify(name)} is installed`, closest && `Did you mean "${closest}"?`)
}

function recordOf(staged: Staged, folder: string, records: readonly PluginRecord[], root: string): PluginRecord {
  const old = records.find(({ name }) => name === staged.name)
  if (old?.digest === staged.digest)
    throw refusal(
      'conflict',
      `${old.name}@${old.version} is already installed`,
      'To install it again, uninstall it first.',
    )
  const leased = liveLeases(root).map((lease) => lease.folder)
  const replaced = old ? [old.folder, ...old.replaced].filter((earlier) => leased.includes(earlier)) : []
  return { ...staged, folder, replaced, state: old?.state ?? 'installed', installedAt: new Date().toISOString() }
}
