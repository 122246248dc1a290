import { type Context, EtlError, type FormatReader } from '@etl/plugin-api'
import { extensionOf } from '../paths.js'
import type { Reading } from './inputs.js'

/** The format that the config or the path names. For a folder, that of its first file, which the rest must share. */
export function formatChoice(context: Context): Reading['formatOf'] {
  const kindOf = (path: string): string => extensionOf(path).toLowerCase().replace(/\.gz$/, '')
  let chosen: { reader: FormatReader; location: string; guessed: boolean } | undefined

  return async ({ path }) => {
    if (!chosen) {
      // Only a deferred slot fails for lack of a location. Any other failure comes again with one.
      const named = await context.use<FormatReader>('format').catch(() => undefined)
      chosen = { reader: named ?? (await context.use<FormatReader>('format', path)), location: path, guessed: !named }
    }
    if (!chosen.guessed || kindOf(path) === kindOf(chosen.location)) return chosen
    throw new EtlError({
      code: 'data.mixed_formats',
      reason: `this is another kind of file than ${chosen.location}`,
      place: { source: path },
      hint: `Pick one kind with a glob such as *${extensionOf(chosen.location)}, or set "format" to read them all alike.`,
    })
  }
}
