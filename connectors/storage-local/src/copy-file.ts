import { copyFile, open, rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { syncFolder } from './folders.js'
import { sweepFolder, temporaryName } from './temporary-files.js'

const OWNER = 'move'

/** Copies a file to another disk, where it appears whole or not at all. */
export async function copyDurably(from: string, to: string): Promise<void> {
  const folder = dirname(to)
  sweepFolder(folder, OWNER)
  const temporary = join(folder, temporaryName(OWNER))
  try {
    await copyFile(from, temporary)
    const handle = await open(temporary, 'r')
    await handle.sync().finally(() => handle.close())
    await rename(temporary, to)
    await syncFolder(folder)
  } finally {
    await rm(temporary, { force: true })
  }
}
