import { EtlError, type Row } from '@etl/plugin-api'
import { isInteger, isSafeNumber, parse } from 'lossless-json'
import type { Config } from './config.js'

interface Page {
  readonly rows: Row[]
  readonly next: string | null
}

export async function fetchPage(config: Config, cursor: string | undefined, signal: AbortSignal): Promise<Page> {
  const url = new URL(config.url)
  if (cursor !== undefined) url.searchParams.set(config.cursor_parameter, cursor)
  // The query is left out of messages, since some APIs take a key there.
  const place = { source: url.origin + url.pathname }

  const { response, text } = await download(url, config, signal).catch((error: Error) => {
    signal.throwIfAborted()
    const reason = `the request failed: ${(error.cause instanceof Error && error.cause.message) || error.message}`
    throw new EtlError({ code: 'http.unreachable', reason, place, retryable: true })
  })
  const { ok, status, headers } = response
  if (!ok) {
    throw new EtlError({
      code: 'http.status',
      reason: `the server answered ${status}`,
      place,
      hint: status === 401 || status === 403 ? 'Check `token`.' : undefined,
      // Core does the waiting, and then reads again from the last commit.
      retryable: status === 408 || status === 429 || status >= 500,
      retryAfterMs: delayOf(headers.get('retry-after')),
    })
  }

  const badPage = (reason: string, hint?: string): EtlError =>
    new EtlError({ code: 'data.bad_page', reason, place, hint })
  let body: unknown
  try {
    body = parse(text, null, exactNumber)
  } catch (error) {
    throw badPage(`the page is not JSON: ${(error as Error).message}`)
  }
  const rows = valueAt(body, config.rows)
  if (!Array.isArray(rows)) throw badPage(`the page has no list at "${config.rows}"`, 'Set `rows` to where it is.')
  const next = valueAt(body, config.next)
  // A last page says null. One that says nothing may as well be a first page read with the wrong `next`.
  if (next === undefined) throw badPage(`the page has no cursor at "${config.next}"`, 'Set `next` to where it is.')
  return { rows, next: next === null || next === '' ? null : String(next) }
}

async function download(url: URL, config: Config, signal: AbortSignal): Promise<{ response: Response; text: string }> {
  const late = new AbortController()
  const { timeout_seconds: seconds, token } = config
  const timer = setTimeout(() => late.abort(new Error(`no answer in ${seconds} s`)), seconds * 1000)
  try {
    const headers = { accept: 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
    const response = await fetch(url, { headers, signal: AbortSignal.any([signal, late.signal]) })
    return { response, text: await response.text() }
  } finally {
    clearTimeout(timer)
  }
}

/** `Retry-After` holds seconds or a date. */
function delayOf(header: string | null): number | undefined {
  if (header === null) return undefined
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()
  return Number.isNaN(ms) ? undefined : Math.max(0, ms)
}

/** JSON.parse would round a long id or amount. */
function exactNumber(text: string): number | bigint | string {
  if (isSafeNumber(text)) return Number(text)
  return isInteger(text) ? BigInt(text) : text
}

function valueAt(body: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Row | null | undefined)?.[key], body)
}
