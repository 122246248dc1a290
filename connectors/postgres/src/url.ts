import { EtlError, type Json } from '@etl/plugin-api'

export const SCHEME = /^postgres(?:ql)?(?:\+\w+)?:\/\//i

const PARTS =
  /^(?:(?<user>[^/?#]*)@)?(?<host>\[[\da-f:.]+\]|[^/?#@:\s]*)(?::(?<port>\d{1,5}))?(?:\/(?<database>[^?#@]*))?(?:\?(?<query>[^#]*))?$/i
const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full']

export interface Address {
  /** Without the user or password. */
  readonly identity: Json
  /** For messages: host, port and database. */
  readonly label: string
  /** The connection strings to try in turn, since `prefer` and `allow` go both with TLS and without. */
  readonly attempts: readonly string[]
  readonly connectSeconds: number
}

/** Reads a URL as libpq does. Its errors repeat no part of the URL, any of which might be a misplaced password. */
export function parseAddress(url: string, env: NodeJS.ProcessEnv = process.env): Address {
  const rest = url.replace(SCHEME, '')
  const parts = PARTS.exec(rest)?.groups
  const options = new URLSearchParams(parts?.query)
  if (!parts || Number(parts.port) > 65_535 || [...options.keys()].some((name) => !/^\w+$/.test(name))) {
    throw badUrl('it is not a PostgreSQL URL', 'In a password, write @ as %40, / as %2F, ? as %3F and # as %23.')
  }
  const host = options.get('host') || parts.host || env.PGHOST || 'localhost'
  const port = options.get('port') || parts.port || env.PGPORT || '5432'
  const user = options.get('user') || parts.user?.split(':')[0] || env.PGUSER || env.USER
  const database = parts.database || env.PGDATABASE || user || ''

  for (const name of ['sslmode', 'sslrootcert', 'sslcert', 'sslkey']) {
    const inherited = env[`PG${name.toUpperCase()}`]
    if (inherited && !options.has(name)) options.set(name, inherited)
  }
  const trustsSystem = options.get('sslrootcert') === 'system'
  const mode =
    options.get('sslmode') ?? (trustsSystem ? 'verify-full' : options.get('ssl') === 'true' ? 'require' : 'prefer')
  if (!SSL_MODES.includes(mode)) throw badUrl('its sslmode is unknown', `Use one of ${SSL_MODES.join(', ')}.`)
  if (trustsSystem && mode !== 'verify-full') throw badUrl('sslrootcert=system needs sslmode=verify-full')
  if (trustsSystem) options.delete('sslrootcert')
  options.delete('ssl')
  options.set('uselibpqcompat', 'true')
  const modes = mode === 'prefer' ? ['prefer', 'disable'] : mode === 'allow' ? ['disable', 'prefer'] : [mode]
  return {
    identity: { postgres: host.toLowerCase(), port, database },
    label: `${host}:${port}/${database}`,
    attempts: modes.map((each) => {
      options.set('sslmode', each)
      return `postgres://${rest.split('?')[0]}${parts.database === undefined ? '/' : ''}?${options}`
    }),
    connectSeconds: Number(options.get('connect_timeout') ?? env.PGCONNECT_TIMEOUT ?? 30) || 0,
  }
}

export function badUrl(reason: string, hint?: string): EtlError {
  return new EtlError({ code: 'config.bad_url', reason, hint, place: { path: ['url'] } })
}
