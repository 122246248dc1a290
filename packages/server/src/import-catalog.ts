import { type Catalog, toFailure } from '@etl/core'
import { EtlError } from '@etl/plugin-api'

export async function importCatalog(url: string): Promise<Catalog> {
  const failure = (reason: string): EtlError => new EtlError({ code: 'config.catalog', reason, place: { source: url } })
  const exports = await import(url).catch((error) => Promise.reject(failure(toFailure(error).reason)))
  const catalog = [exports.default, exports.catalog, exports.defaultCatalog].find((value) => value?.registries)
  return catalog ?? Promise.reject(failure('its default export must be a catalog, as createCatalog makes'))
}
