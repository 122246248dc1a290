import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { errorCode } from './disk-error.js'

const NAME = /^\.etl-(?<owner>.+)\.(?<host>\w*)\.(?<pid>\d+)\.(?<started>\d+)\.\w+\.tmp$/
const DAY_MS = 86_400_000

const host = (): string => hostname().replace(/\W/g, '').slice(0, 64)
const started = (): string => String(Math.floor(performance.timeOrigin))

/** A hidden name that tells a later sweep which process is writing the file. */
export function temporaryName(owner: string): string {
  return `.etl-${owner}.${host()}.${process.pid}.${started()}.${Math.random().toString(36).slice(2)}.tmp`
}

export function sweepFolder(folder: string, owner: string): void {
  if (!existsSync(folder)) return
  for (const name of readdirSync(folder)) {
    const writer = NAME.exec(name)?.groups
    if (writer?.owner !== owner) continue
    const path = join(folder, name)
    if (isAbandoned(path, writer)) rmSync(path, { force: true })
  }
}

function isAbandoned(path: string, writer: Record<string, string>): boolean {
  if (writer.host !== host()) {
    // Another machine's processes cannot be seen from here.
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats !== undefined && Date.now() - stats.mtimeMs > DAY_MS
  }
  // In a container, every run has the same process id.
  if (Number(writer.pid) === process.pid) return writer.started !== started()
  try {
    process.kill(Number(writer.pid), 0)
    return false
  } catch (error) {
    return errorCode(error) === 'ESRCH'
  }
}
