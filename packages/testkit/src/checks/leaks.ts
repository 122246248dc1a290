import { ok } from 'node:assert'
import { AsyncLocalStorage, createHook } from 'node:async_hooks'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Bench } from '../bench.js'
import { eventually, inTime } from '../waiting.js'

/** Node's names for what keeps a process alive. */
const RESOURCES: Readonly<Record<string, string>> = {
  Timeout: 'a timer',
  TCPWRAP: 'a connection',
  PIPEWRAP: 'a pipe',
  UDPWRAP: 'a socket',
  TCPSERVERWRAP: 'a server',
  PROCESSWRAP: 'a child process',
  FSEVENTWRAP: 'a file watcher',
  WORKER: 'a thread',
}

const DESCRIPTORS = '/dev/fd'
/** Time for a call to reach the system and start waiting on it. */
const HEAD_START_MS = 200

/** Files are told by descriptor and inode, where the system lists them. */
function openFiles(): string[] {
  return (existsSync(DESCRIPTORS) ? readdirSync(DESCRIPTORS) : []).flatMap((descriptor) => {
    const stats = statSync(`${DESCRIPTORS}/${descriptor}`, { throwIfNoEntry: false })
    return stats?.isFile() ? `${descriptor}:${stats.ino}` : []
  })
}

/**
 * Runs `work`, closes the bench's instances, and throws if anything that they opened is still open. Resources are
 * traced to the code that made them, so a test's own server in the same process is not blamed.
 */
export async function expectNothingLeftOpen(bench: Bench, work: () => Promise<void>): Promise<void> {
  const traced = new AsyncLocalStorage<boolean>()
  const made = new Map<number, { noun: string; resource: { hasRef?(): boolean } }>()
  const hook = createHook({
    init(id, type, _trigger, resource) {
      if (traced.getStore() && Object.hasOwn(RESOURCES, type)) made.set(id, { noun: RESOURCES[type], resource })
    },
    destroy: (id) => made.delete(id),
  })
  const before = new Set(openFiles())
  const stillOpen = (): string[] => [
    ...[...made.values()].filter(({ resource }) => resource.hasRef?.()).map(({ noun }) => noun),
    ...openFiles().flatMap((file) => (before.has(file) ? [] : 'a file')),
  ]

  hook.enable()
  try {
    await traced.run(true, async () => {
      await work()
      await bench.close()
    })
    const isClean = await eventually(() => stillOpen().length === 0, bench.stopMs)
    ok(isClean, `still open after the run was cancelled and close() was called: ${stillOpen().join(', ')}`)
  } finally {
    hook.disable()
    traced.disable()
  }
}

/** Cancels a call that is waiting. It may return or throw, but it must end. */
export async function expectStops(bench: Bench, call: string, waiting: Promise<unknown>): Promise<void> {
  const ended = waiting.catch(() => {})
  await sleep(HEAD_START_MS)
  bench.cancel()
  await inTime(ended, bench.stopMs, `${call} must pass its signal to all I/O: once cancelled, it did not end`)
}
