// A small object store, kept in one folder with a file for each key. Swap the `fs` calls for your service's.
import { randomUUID } from 'node:crypto'
import { type BigIntStats, existsSync } from 'node:fs'
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { defineComponent, definePlugin, EtlError, type Storage } from '@etl/plugin-api'
import picomatch from 'picomatch'
import * as z from 'zod'
import { description, name, version } from '../package.json'

const PUBLISHED = 'object-'
const stagedBy = (owner: string): string => `staged-${owner}.`
const versionOf = ({ ino, mtimeNs, size }: BigIntStats): string => `${ino}-${mtimeNs}-${size}`

function createStorage(bucket: string): Storage {
  /** What this instance has staged and not yet published. */
  const live = new Set<string>()
  const fileOf = (key: string): string => join(bucket, PUBLISHED + encodeURIComponent(key))
  const namesFrom = async (prefix: string): Promise<string[]> =>
    existsSync(bucket) ? (await readdir(bucket)).filter((file) => file.startsWith(prefix)) : []

  return {
    identity: bucket,

    async list(pattern) {
      const matches = picomatch([pattern, `${pattern.replace(/\/$/, '')}/**`])
      const keys = (await namesFrom(PUBLISHED)).map((file) => decodeURIComponent(file.slice(PUBLISHED.length)))
      const found = keys.filter((key) => matches(key)).sort()
      const stats = await Promise.all(found.map((key) => stat(fileOf(key), { bigint: true })))
      return found.map((path, at) => ({ path, size: Number(stats[at].size), version: versionOf(stats[at]) }))
    },

    async open({ path, version }) {
      const file = await open(fileOf(path))
      if (versionOf(await file.stat({ bigint: true })) !== version) {
        await file.close()
        throw new EtlError({
          code: 'storage.changed',
          reason: 'it changed after it was listed',
          place: { source: path },
        })
      }
      return {
        read: async (target, offset) => (await file.read(target, 0, target.length, offset)).bytesRead,
        close: () => file.close(),
      }
    },

    async stage(path, owner) {
      await mkdir(bucket, { recursive: true })
      const staged = stagedBy(owner) + randomUUID()
      live.add(staged)
      const file = await open(join(bucket, staged), 'ax')
      return {
        write: (bytes) => file.appendFile(bytes),
        async finish() {
          await file.sync()
          await file.close()
          return { staged, path }
        },
        async discard() {
          await file.close()
          await rm(join(bucket, staged), { force: true })
        },
      }
    },

    // Repeated after a crash, when the staged file may already have its name.
    async publish(receipt) {
      const { staged, path } = receipt as { staged: string; path: string }
      if (live.has(staged) || existsSync(join(bucket, staged))) await rename(join(bucket, staged), fileOf(path))
      live.delete(staged)
    },

    // It may be called in the middle of a run, whose own files must stay.
    async sweep(_folder, owner) {
      for (const staged of await namesFrom(stagedBy(owner))) if (!live.has(staged)) await rm(join(bucket, staged))
    },

    remove: (path) => rm(fileOf(path), { force: true }),
  }
}

const storage = defineComponent({
  kind: 'storage',
  type: 'my_type',
  summary: 'Objects in a bucket',
  config: z.strictObject({ bucket: z.string().min(1).describe('The folder that holds the objects.') }),
  create: ({ bucket }) => createStorage(resolve(bucket)),
})

export default definePlugin({ name, version, description, components: [storage] })
