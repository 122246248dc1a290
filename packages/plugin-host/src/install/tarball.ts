import { createReadStream, existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { hidePasswords, toFailure } from '@etl/core'
import type { EtlError } from '@etl/plugin-api'
import { refusal } from '../refusal.js'
import type { NpmOptions } from './npm-options.js'

const REMOTE_FAULT = /^E(\d{3}$|CONN|TIMEDOUT|NOTFOUND|AI_AGAIN|INTEGRITY)|TIMEOUT|UNREACH|CERT|SIGNATURE/

/** An npm name with an optional range, the path of a tarball or folder, or a tarball's bytes. */
export type PluginSource = string | AsyncIterable<Uint8Array>

/** Hands a source's tarball to `take`. A download that breaks off is handed over again, from its start. */
export async function withTarball<T>(
  source: PluginSource,
  npm: () => Promise<NpmOptions>,
  take: (bytes: AsyncIterable<Uint8Array>) => Promise<T>,
): Promise<T> {
  if (typeof source !== 'string') return take(source)
  const { path } = await parseSpec(source)
  if (path && statSync(path).isFile()) return take(createReadStream(path))

  const [{ default: pacote }, { default: Arborist }] = await Promise.all([import('pacote'), import('@npmcli/arborist')])
  const options = { ...(await npm()), Arborist }
  return pacote.tarball.stream(path ? `file:${path}` : source, take, options).catch((error) => {
    throw String(error.code).startsWith('plugin.') ? error : fetchFailure(source, error)
  })
}

async function parseSpec(source: string): Promise<{ path?: string }> {
  // A bare word is an npm name even where a folder has that name, as it is for npm.
  if (/^(\.|\/|[A-Za-z]:\\)|^[^@:]+[/\\]|\.(tgz|tar|tar\.gz)$/.test(source) && !source.includes('://')) {
    if (existsSync(source)) return { path: resolve(source) }
    throw refusal('not_found', `there is no file or folder ${JSON.stringify(source)}`)
  }
  const { default: parse } = await import('npm-package-arg')
  try {
    if (parse(source).registry && source.trim()) return {}
  } catch {
    // Refused below, in words of our own.
  }
  const reason = `${JSON.stringify(hidePasswords(source))} is not an npm name, a tarball or a folder`
  throw refusal('bad_spec', reason, 'For a URL or a Git repository, fetch it and install the file or folder.')
}

export function fetchFailure(what: string, error: unknown): EtlError {
  const { code, uri, pkgid } = Object(error)
  const detail = hidePasswords(toFailure(error).reason.split('\n')[0])
  // npm's own words hold the whole URL, in which a scope after a port reads as a password.
  const registry = URL.canParse(uri) ? new URL(uri).origin : 'the registry'
  if (code === 'E404') {
    const hint = 'Write a folder as ./NAME. A private package needs a token in .npmrc.'
    return refusal('not_found', `${what} was not found: ${registry} has no ${pkgid ?? 'such package'}`, hint)
  }
  if (code === 'E401' || code === 'E403') {
    const reason = `${what} could not be installed: ${registry} denied access (${code})`
    return refusal('unavailable', reason, 'Run `npm login`, or put a token in .npmrc.')
  }
  if (code === 'ETARGET' || code === 'ENOVERSIONS') return refusal('not_found', `${what} was not found: ${detail}`)
  return refusal(REMOTE_FAULT.test(code) ? 'unavailable' : 'invalid', `${what} could not be installed: ${detail}`)
}
