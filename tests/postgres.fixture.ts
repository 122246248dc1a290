import { execFile } from 'node:child_process'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import pg from 'pg'
import { afterAll, beforeAll } from 'vitest'

const run = promisify(execFile)
const DEBIAN = '/usr/lib/postgresql'

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : []
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ]
  return folders.find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'pg_ctl')))
}

const programs = findPrograms()

/** For `describe.runIf`. Under CI it is always true, so that missing programs fail the suite. */
export const hasPostgres = programs !== undefined || process.env.CI === 'true'
if (!hasPostgres) console.warn('Skipping the PostgreSQL tests: initdb and pg_ctl were not found.')

export interface TestDatabase {
  readonly url: string
  /** Runs statements on a connection of their own. The last one's rows come back as arrays of text and nulls. */
  query(text: string): Promise<(string | null)[][]>
  /** A connection to keep, for open transactions. The caller ends it. */
  connect(): Promise<pg.Client>
}

export interface PostgresServer {
  readonly port: number
  /** Its data folder, for certificates and `pg_hba.conf`. */
  readonly folder: string
  freshDatabase(): Promise<TestDatabase>
  /** `immediate` is a crash, with recovery on the way up. */
  restart(mode?: 'fast' | 'immediate'): Promise<void>
  stop(): Promise<void>
}

/**
 * Starts a throwaway server on a free loopback port. The superuser `postgres` needs no
 * password, and every other role does.
 */
export async function startPostgres(walLevel = 'logical'): Promise<PostgresServer> {
  if (!programs) throw new Error('PostgreSQL is not installed: initdb and pg_ctl were not found')
  const root = mkdtempSync(join(tmpdir(), 'etl-postgres-'))
  const folder = join(root, 'data')
  // PostgreSQL refuses to run as root.
  const id = async (flag: string): Promise<number> => Number((await run('id', [flag, 'postgres'])).stdout)
  const owner = process.getuid?.() === 0 ? { uid: await id('-u'), gid: await id('-g') } : undefined
  if (owner) chownSync(root, owner.uid, owner.gid)
  const program = (name: string, ...args: string[]) =>
    run(join(programs, name), ['-D', folder, ...args], { cwd: root, ...owner })

  await program('initdb', '-U', 'postgres', '-E', 'UTF8', '--no-locale', '--no-sync', '-A', 'trust')
  writeFileSync(
    join(folder, 'pg_hba.conf'),
    'host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n',
  )
  const port = await freePort()
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c wal_level=${walLevel} -c fsync=off`
  const start = () => program('pg_ctl', 'start', '-w', '-l', join(root, 'log'), '-o', settings)
  await start()

  let made = 0
  return {
    port,
    folder,
    async freshDatabase() {
      const name = `test${++made}`
      await database(port, 'postgres').query(`create database ${name}`)
      return database(port, name)
    },
    async restart(mode = 'fast') {
      await program('pg_ctl', 'stop', '-w', '-m', mode)
      await start()
    },
    async stop() {
      await program('pg_ctl', 'stop', '-w', '-m', 'immediate')
      rmSync(root, { recursive: true, force: true })
    },
  }
}

/** One server for the enclosing suite or file. Call the result inside a test or hook. */
export function usePostgres(): () => PostgresServer {
  let server: PostgresServer
  beforeAll(async () => {
    if (hasPostgres) server = await startPostgres()
  })
  afterAll(() => server?.stop())
  return () => server
}

function database(port: number, name: string): TestDatabase {
  const url = `postgres://postgres@127.0.0.1:${port}/${name}`
  async function connect(): Promise<pg.Client> {
    const client = new pg.Client({
      connectionString: url,
      types: { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig,
    })
    // Tests end connections from the server's side on purpose.
    client.on('error', () => {})
    await client.connect()
    return client
  }
  return {
    url,
    connect,
    async query(text) {
      const client = await connect()
      try {
        const results = [await client.query({ text, rowMode: 'array' })].flat()
        return results[results.length - 1].rows
      } finally {
        await client.end()
      }
    },
  }
}

function freePort(): Promise<number> {
  return new Promise((resolve, reject) => {
    const probe = createServer().on('error', reject)
    probe.listen(0, '127.0.0.1', () => {
      const { port } = probe.address() as AddressInfo
      probe.close(() => resolve(port))
    })
  })
}
