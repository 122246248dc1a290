import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const DEBIAN_VERSIONS = '/usr/lib/postgresql'

/** Throwaway servers on loopback, started when a job first asks for one. */
export class Servers {
  private readonly stops: (() => void)[] = []
  private postgresUrl?: Promise<string>

  /** The URL of a PostgreSQL server with default settings but for logical decoding, without a database name. */
  postgres(): Promise<string> {
    this.postgresUrl ??= this.startPostgres()
    return this.postgresUrl
  }

  /** Starts a process that runs until the job ends, and waits until it says `ready`. */
  async background([program, ...args]: readonly string[], ready: RegExp): Promise<ChildProcess> {
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] })
    this.stops.push(() => child.kill('SIGKILL'))
    await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (text) => ready.test(String(text)) && resolve(text))
      child.on('error', reject).on('exit', () => reject(new Error(`${program} ended before it was ready`)))
    })
    return child
  }

  stop(): void {
    for (const stop of this.stops.splice(0).reverse()) stop()
    this.postgresUrl = undefined
  }

  private async startPostgres(): Promise<string> {
    const dir = mkdtempSync(join(tmpdir(), 'etl-bench-pg-'))
    chmodSync(dir, 0o777)
    const data = join(dir, 'data')
    const port = await freePort()
    const options = `-p ${port} -c listen_addresses=127.0.0.1 -k ${dir} -c wal_level=logical`
    server('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync')
    server('pg_ctl', '-D', data, '-o', options, '-l', join(dir, 'log'), '-w', 'start')
    this.stops.push(() => {
      server('pg_ctl', '-D', data, '-m', 'immediate', 'stop')
      rmSync(dir, { recursive: true })
    })
    return `postgres://postgres@127.0.0.1:${port}`
  }
}

/** The server's programs refuse to run as root, and Debian keeps them off the PATH. */
function server(name: string, ...args: string[]): void {
  const version = existsSync(DEBIAN_VERSIONS) && readdirSync(DEBIAN_VERSIONS).at(-1)
  const command = [version ? join(DEBIAN_VERSIONS, version, 'bin', name) : name, ...args]
  const [program, ...rest] = process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--', ...command] : command
  execFileSync(program, rest, { stdio: 'ignore', cwd: tmpdir() })
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1')
  await once(listener, 'listening')
  const { port } = listener.address() as AddressInfo
  await once(listener.close(), 'close')
  return port
}
