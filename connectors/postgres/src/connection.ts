import type { Session } from '@etl/connector-sql/dialect'
import { connectKysely } from '@etl/connector-sql/session'
import { EtlError, type Place } from '@etl/plugin-api'
import { PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely'
import pg from 'pg'
import { isServerError, translate } from './failure.js'
import { type Address, badUrl } from './url.js'

/** What the text of values and literals relies on, whatever the server's defaults. */
const SETTINGS = `set client_encoding = 'UTF8'; set standard_conforming_strings = on; set datestyle = 'ISO';
  set intervalstyle = 'postgres'; set extra_float_digits = 3; set bytea_output = 'hex'`

export interface Connection {
  readonly client: pg.Client
  /** Every value arrives as its text: the driver's parsers round numbers and move dates. */
  query(text: string): Promise<pg.QueryResult>
  /** An error of the driver's as an `EtlError`. */
  failure(error: unknown, place?: Place): unknown
  /** Cuts the connection, which fails whatever waits on it and rolls its transaction back. */
  cut(): void
  close(): Promise<void>
}

export async function connect(address: Address, signal?: AbortSignal): Promise<Connection> {
  const client = await logIn(address, signal)
  const failure = (error: unknown, place?: Place): unknown => translate(error, address.label, place)
  const connection: Connection = {
    client,
    failure,
    query: (text) => client.query(text).catch((error) => Promise.reject(failure(error))),
    cut: () => void client.connection.stream.destroy(),
    async close() {
      // A socket that was paused for a slow consumer would never see the server's goodbye.
      if (client.connection.stream.isPaused()) connection.cut()
      await client.end()
    },
  }
  await connection.query(SETTINGS).catch(async (error) => {
    await connection.close()
    throw error
  })
  return connection
}

async function logIn(
  { attempts, label, connectSeconds }: Address,
  signal: AbortSignal | undefined,
): Promise<pg.Client> {
  let telling: unknown
  for (const connectionString of attempts) {
    signal?.throwIfAborted()
    const client = newClient(connectionString, connectSeconds)
    // A fault between statements is reported by the next one.
    client.on('error', () => {})
    const giveUp = (): void => void client.connection.stream.destroy()
    signal?.addEventListener('abort', giveUp)
    try {
      await client.connect()
      return client
    } catch (error) {
      giveUp()
      const aboutTls = isServerError(error) ? error.code === '28000' : /SSL|TLS/.test(String(error))
      if (!isServerError(telling) || !aboutTls) telling = error
      if (!aboutTls) break
    } finally {
      signal?.removeEventListener('abort', giveUp)
    }
  }
  throw translate(telling, label)
}

function newClient(connectionString: string, connectSeconds: number): pg.Client {
  try {
    return new pg.Client({
      connectionString,
      connectionTimeoutMillis: connectSeconds * 1000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      fallback_application_name: 'etl',
      types: { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig,
    })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const aboutFiles = code === 'ENOENT' || code === 'EACCES' || message.includes('sslrootcert')
    throw badUrl(aboutFiles ? `its certificates cannot be read: ${message}` : 'it is not a PostgreSQL URL')
  }
}

/** Writes values as quoted literals, because COPY takes no parameters. */
class LiteralCompiler extends PostgresQueryCompiler {
  protected override appendValue(value: unknown): void {
    this.append(literal(value))
  }
}

function literal(value: unknown): string {
  if (value === null || typeof value === 'boolean') return String(value)
  if (typeof value === 'bigint' || Number.isFinite(value)) return `(${value})`
  if (!String(value).includes('\0')) return ` ${pg.escapeLiteral(String(value))}`
  throw new EtlError({ code: 'data.bad_value', reason: 'PostgreSQL takes no NUL character in a name or parameter' })
}

export function kyselyOver(query: Connection['query']): Session['db'] {
  const dialect = {
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new LiteralCompiler(),
    createIntrospector: (db: Session['db']) => new PostgresIntrospector(db),
  }
  return connectKysely(dialect, async ({ sql }) => (await query(sql)).rows)
}
