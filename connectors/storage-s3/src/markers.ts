import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { Listed } from './list-objects.js'

// S3 does not list whose upload is whose, so each has a small hidden object beside it that does.

const WRITER = /\.(?<host>\w*)\.(?<pid>\d+)\.(?<started>\d+)\.[\w-]+\.upload$/
const DAY_MS = 86_400_000

const host = (): string => hostname().replace(/\W/g, '').slice(0, 64)
const started = (): string => String(Math.floor(performance.timeOrigin))

export function markerPrefix(owner: string): string {
  return `.etl-${owner}.`
}

export function markerName(owner: string): string {
  return `${markerPrefix(owner)}${host()}.${process.pid}.${started()}.${randomUUID()}.upload`
}

/** Whether the process that made this marker is gone. Those of other machines are given a day. */
export function isAbandoned({ Key, LastModified }: Listed): boolean {
  const writer = WRITER.exec(Key)?.groups
  if (!writer) return false
  if (writer.host !== host()) return Date.now() - Number(LastModified) > DAY_MS
  // In a container, every run has the same process id.
  if (Number(writer.pid) === process.pid) return writer.started !== started()
  try {
    process.kill(Number(writer.pid), 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}
