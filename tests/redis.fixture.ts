import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'

/** For `describe.runIf`. Under CI it is always true, so that a missing server fails the suite. */
export const hasRedis = !spawnSync('redis-server', ['--version']).error || process.env.CI === 'true'
if (!hasRedis) console.warn('Skipping the queue tests: redis-server was not found.')

/** A Redis server for one test, on a free loopback port. */
export async function startRedis(): Promise<{ url: string; everWritten(): string; kill(): void }> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')

  const dir = mkdtempSync(join(tmpdir(), 'etl-redis-'))
  const settings = { bind: '127.0.0.1', port, dir, save: '', appendonly: 'yes', appendfsync: 'no' }
  const server = spawn(
    'redis-server',
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
  )
  await once(server, 'spawn')
  const ended = once(server, 'close')
  onTestFinished(async () => {
    server.kill('SIGKILL')
    await ended
    rmSync(dir, { recursive: true, force: true })
  })
  let log = ''
  server.stdout.on('data', (text) => (log += text))
  await vi.waitUntil(() => log.includes('Ready to accept connections'), { timeout: 20_000 })

  return {
    url: `redis://127.0.0.1:${port}`,
    kill: () => void server.kill('SIGKILL'),
    /** Its log of every write, deleted keys included. */
    everWritten: () =>
      readdirSync(dir, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.aof'))
        .map((name) => readFileSync(join(dir, name), 'latin1'))
        .join(''),
  }
}
