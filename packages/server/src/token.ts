import { hash, randomBytes, timingSafeEqual } from 'node:crypto'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { EtlError } from '@etl/plugin-api'

const FORMAT = 1

interface Token {
  readonly value: string
  /** It was made just now, so nobody has seen it. */
  readonly isNew: boolean
  /** Keeps a new one. Call it once the server is up, so that a token is never kept without being shown. */
  save(): Promise<void>
}

export async function findToken(home: string, given: string | undefined): Promise<Token> {
  if (given && !/^[!-~]+$/.test(given))
    throw new EtlError({ code: 'config.invalid_option', reason: 'ETL_TOKEN must be printable ASCII without spaces' })
  const path = join(home, 'token.json')
  const known = given || (await readToken(path))
  if (known) return { value: known, isNew: false, save: async () => {} }

  const value = randomBytes(32).toString('base64url')
  async function save(): Promise<void> {
    await mkdir(home, { recursive: true, mode: 0o700 })
    const draft = `${path}.${process.pid}`
    await writeFile(draft, `${JSON.stringify({ version: FORMAT, token: value })}\n`, { mode: 0o600, flush: true })
    await rename(draft, path)
  }
  return { value, isNew: true, save }
}

/** Takes as long for a near miss as for a far one. */
export function bearsToken(authorization: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer')
  const [, given = ''] = /^Bearer +(.*)$/i.exec(authorization ?? '') ?? []
  return timingSafeEqual(digest(given), digest(token))
}

async function readToken(path: string): Promise<string | undefined> {
  try {
    const { version, token } = JSON.parse(await readFile(path, 'utf8'))
    if (version === FORMAT && typeof token === 'string' && token) return token
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
  }
  throw new EtlError({
    code: 'state.unknown_format',
    reason: `it cannot be read as a token file of format ${FORMAT}`,
    place: { source: path },
    hint: 'Remove it to have a new token made, or set ETL_TOKEN.',
  })
}
