import { unescape as percentDecode } from 'node:querystring'
import { inspect } from 'node:util'
import type { Failure } from '@etl/plugin-api'

// Greedy up to the last @, so that a password with an unescaped @ or / is hidden whole.
const URL_PASSWORD = /([a-z][\w+.-]{0,30}:\/{0,3}[^\s:/@]*:)(\S+)@/gi
const PARAMETER_PASSWORD = /(password=)([^\s&]+)/gi
// Replacing anything shorter would garble messages, and tell the reader what the secret is.
const SHORTEST = 4

/** The secrets of one config, and the filter that every message passes on its way out. */
export class Secrets {
  private readonly values = new Set<string>()

  add(value: unknown): void {
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) this.add(inner)
    if (typeof value !== 'string') return
    const plain = percentDecode(value)
    const encoded = new URLSearchParams({ plain }).toString().slice('plain='.length)
    for (const form of [value, plain, encoded, encoded.replaceAll('+', '%20'), JSON.stringify(plain).slice(1, -1)]) {
      if (form.length >= SHORTEST) this.values.add(form)
    }
  }

  addPasswordsIn(text: string): void {
    for (const [, , password] of [...text.matchAll(URL_PASSWORD), ...text.matchAll(PARAMETER_PASSWORD)]) {
      // A driver that misparses a URL may quote a piece of its password as the host or database.
      this.add([password, ...password.split(/[@/?#]/)])
    }
  }

  hide(text: string): string {
    const longestFirst = [...this.values].sort((a, b) => b.length - a.length)
    return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '***'), hidePasswords(text))
  }

  hideIn({ reason, hint, place, ...rest }: Failure): Failure {
    return {
      ...rest,
      reason: this.hide(reason),
      hint: hint && this.hide(hint),
      place: place?.source ? { ...place, source: this.hide(place.source) } : place,
    }
  }

  /** An error's original is kept as its cause only when printing it would show no secret. */
  safeCause(cause: unknown): ErrorOptions | undefined {
    const printed = inspect(cause, { depth: 8, maxStringLength: null })
    return this.hide(printed) === printed ? { cause } : undefined
  }
}

export function hidePasswords(text: string): string {
  return text.replace(URL_PASSWORD, '$1***@').replace(PARAMETER_PASSWORD, '$1***')
}
