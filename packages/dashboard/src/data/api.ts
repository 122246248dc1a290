import { Store } from './store.js'

const TOKEN_KEY = 'etl-token'

/** Kept for this tab only, and never put in an address. */
export const token = new Store(sessionStorage.getItem(TOKEN_KEY))
token.listen((value) =>
  value === null ? sessionStorage.removeItem(TOKEN_KEY) : sessionStorage.setItem(TOKEN_KEY, value),
)

interface Request {
  readonly method?: 'POST' | 'DELETE'
  readonly body?: object
  readonly signal?: AbortSignal
  /** A token to try, in place of the one that is signed in. */
  readonly bearer?: string
}

/** Throws an error whose message is fit to show. A token that the server no longer takes is signed out. */
export async function send(path: string, { method, body, signal, bearer }: Request = {}): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof FormData)
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    headers: {
      authorization: `Bearer ${bearer ?? token.value}`,
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error('The server cannot be reached. Check that etl serve is running.')
  })
  if (response.ok) return response
  if (response.status === 401) {
    token.set(null)
    throw new Error('The server does not accept this token.')
  }
  // A proxy's refusal is not JSON.
  const refusal = await response.json().catch(() => undefined)
  throw new Error(refusal?.error?.message ?? `The server answered ${response.status}.`)
}

/** A path in which every value is one segment, whatever it holds. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent))
}
