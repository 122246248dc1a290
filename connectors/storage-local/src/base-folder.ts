import { type BigIntStats, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { EtlError } from '@etl/plugin-api'
import { isMissing } from './disk-error.js'

/** Where a path really leads on disk, links followed. The file need not exist. */
export type Locate = (path: string) => string

/** With a `basePath`, paths start there and may not lead out of it. */
export function locator(basePath: string | undefined): Locate {
  const start = resolve(basePath ?? '.')
  let base: string | undefined
  return (path) => {
    if (path.includes('\0')) {
      throw new EtlError({ code: 'storage.bad_path', reason: `the path ${JSON.stringify(path)} holds a NUL character` })
    }
    const real = followLinks(resolve(start, path))
    if (basePath === undefined) return real
    base ??= followLinks(start)
    const inside = relative(base, real)
    if (inside.split(sep)[0] !== '..' && !isAbsolute(inside)) return real
    throw new EtlError({
      code: 'storage.outside_base',
      reason: `the path leads outside base_path "${basePath}"`,
      place: { source: path },
      hint: 'Use a path inside that folder. Symbolic links count by where they lead.',
    })
  }
}

function followLinks(path: string): string {
  try {
    return realpathSync.native(path)
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error
    const folder = followLinks(dirname(path))
    const entry = join(folder, basename(path))
    // A link to a file that is not there yet still decides where a write lands.
    const dangles = statIfThere(folder)?.isDirectory() && lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()
    return dangles ? followLinks(resolve(folder, readlinkSync(entry))) : entry
  }
}

export function statIfThere(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true })
  } catch (error) {
    if (isMissing(error)) return undefined
    throw error
  }
}
