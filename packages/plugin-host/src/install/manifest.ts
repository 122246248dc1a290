import { existsSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join, resolve, sep } from 'node:path'
import { PLATFORM_VERSION } from '@etl/plugin-api'
import { valid } from 'semver'
import { z } from 'zod'
import { refusal } from '../refusal.js'

const ranges = z.record(z.string(), z.string()).default({})

const manifestSchema = z.object({
  name: z
    .string()
    .max(214)
    .regex(/^(@[a-z0-9~-][\w.~-]*\/)?[a-z0-9~-][\w.~-]*$/, 'must be an npm package name'),
  version: z.string().refine((text) => valid(text) === text.split('+')[0], 'must be a version, such as 1.0.0'),
  description: z.string().optional(),
  keywords: z
    .array(z.string(), 'must hold "etl-plugin"')
    .refine((all) => all.includes('etl-plugin'), 'must hold "etl-plugin"'),
  etl: z.object(
    {
      entry: z.string('must be the path of its module'),
      minimumPlatformVersion: z.int().positive().default(1),
      maximumPlatformVersion: z.int().nonnegative().default(0),
    },
    'must be a mapping with an `entry`',
  ),
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  peerDependenciesMeta: z.record(z.string(), z.object({ optional: z.boolean().optional() })).default({}),
  scripts: z.record(z.string(), z.string()).optional(),
})
export type Manifest = z.output<typeof manifestSchema>

/** Checks all that can be known of a package without running any of it. */
export async function readManifest(folder: string): Promise<Manifest> {
  const json = await readFile(join(folder, 'package.json'), 'utf8')
    .then(JSON.parse)
    .catch(() => Promise.reject(refusal('invalid', 'the package has no package.json that can be read')))
  const { data: manifest, error } = manifestSchema.safeParse(json)
  if (!manifest) {
    const issues = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)
    throw refusal('invalid', `its package.json is not that of a plugin (${issues.join('; ')})`)
  }

  const { name, version, etl } = manifest
  const { minimumPlatformVersion: minimum, maximumPlatformVersion: maximum } = etl
  if (PLATFORM_VERSION < minimum || (maximum > 0 && PLATFORM_VERSION > maximum)) {
    const range = `${minimum} ${maximum ? `to ${maximum}` : 'or later'}`
    throw refusal('invalid', `${name}@${version} needs platform version ${range}, and this is ${PLATFORM_VERSION}`)
  }
  const entry = resolve(folder, etl.entry)
  if (!entry.startsWith(folder + sep) || !isFile(entry)) {
    const reason = `the entry ${JSON.stringify(etl.entry)} of ${name}@${version} is not a file in the package`
    throw refusal('invalid', reason, 'Build it first, and check `files` in its package.json.')
  }
  return manifest
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile()
}
