import type { Kind, LocateOptions } from '@etl/plugin-api'
import type { Catalog } from './catalog.js'

export type Located = { readonly type: string } & Readonly<Record<string, unknown>>

/** The config of the first component that claims a path or URL. */
export function locate(
  catalog: Catalog,
  kind: Kind,
  location: string,
  options: Omit<LocateOptions, 'isClaimedBy'> = {},
): Located | undefined {
  const isClaimedBy = (other: Kind): boolean => locate(catalog, other, location) !== undefined
  for (const component of catalog.registries[kind].components) {
    const claimed = component.locate?.(location, { ...options, isClaimedBy })
    if (!claimed) continue
    const given = Object.entries(claimed).filter(([, value]) => value !== undefined)
    return { ...Object.fromEntries(given), type: component.type }
  }
  return undefined
}
