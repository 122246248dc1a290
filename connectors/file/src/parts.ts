// How part files and their manifests are named, for the sink that writes them and the source that reads them.

export const PART_ID = '\\d{8}T\\d{9}Z-[\\da-f]{8}-\\d{5,}'

/** Patterns may share a folder, so each has a manifest of its own. */
export function manifestPath({ folder, before, after }: Record<'folder' | 'before' | 'after', string>): string {
  return before === 'part-' ? `${folder}_manifest.json` : `${folder}_${before}${after}.manifest.json`
}
