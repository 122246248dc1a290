import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { liveLeases, namesIn } from './leases.js'
import { packageFolder, readRecords } from './records.js'

/**
 * Removes the folders that nothing needs: replaced versions whose runs have ended, and installs that died. It takes no
 * lock, so the order of its looks matters: an install writes its record before it ends its lease, and a run takes its
 * lease while the record is still there.
 */
export async function sweep(root: string): Promise<void> {
  const folders = namesIn(join(root, 'packages'))
  const needed = [...liveLeases(root), ...(await readRecords(root)), ...liveLeases(root)].map(({ folder }) => folder)
  for (const folder of folders) if (!needed.includes(folder)) await removePackage(root, folder)
}

export function removePackage(root: string, folder: string): Promise<void> {
  return rm(packageFolder(root, folder), { recursive: true, force: true })
}
