import { openSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Opens a temporary file. Without a name, it ends with the process, however that ends. */
export function openScratchFile(): number {
  // The global, which a run that needs no such file never loads.
  const path = join(tmpdir(), `etl-${crypto.randomUUID()}`)
  const descriptor = openSync(path, 'wx+', 0o600)
  unlinkSync(path)
  return descriptor
}
