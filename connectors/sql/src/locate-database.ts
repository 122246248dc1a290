import { type Context, EtlError } from '@etl/plugin-api'
import type { Database, Dialect } from './contract.js'

/** The dialect and database of a component's `url`. Nothing is opened yet. */
export async function locateDatabase(
  { url }: { readonly url?: string },
  context: Context,
): Promise<{ dialect: Dialect; database: Database }> {
  if (!url) throw new EtlError({ code: 'config.bad_url', reason: 'the URL is empty', place: { path: ['url'] } })
  const dialect = await context.use<Dialect>('dialect', url)
  return { dialect, database: await dialect.database(url, context) }
}
