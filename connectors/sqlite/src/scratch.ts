import { randomUUID } from 'node:crypto'
import { closeSync, openSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A temporary file that only this user can read. */
export interface Scratch {
  readonly path: string
  readonly descriptor: number
  /** Once SQLite has it open, drops its name where the system allows, so that not even a killed process leaves it. */
  hide(): void
  remove(): void
}

export function openScratch(): Scratch {
  const path = join(tmpdir(), `etl-${randomUUID()}.db`)
  const descriptor = openSync(path, 'wx+', 0o600)
  return {
    path,
    descriptor,
    hide() {
      if (process.platform !== 'win32') rmSync(path)
    },
    remove() {
      closeSync(descriptor)
      rmSync(path, { force: true })
    },
  }
}
