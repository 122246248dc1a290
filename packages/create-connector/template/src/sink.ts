import { defineComponent, definePlugin, EtlError } from '@etl/plugin-api'
import { stringify } from 'lossless-json'
import * as z from 'zod'
import { description, name, version } from '../package.json'

/** JSON has no bytes, NaN or infinity, so those go as text. */
function exactly(_key: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value
}

const sink = defineComponent({
  kind: 'sink',
  type: 'my_type',
  summary: 'Posts rows to a URL, as JSON arrays',
  config: z.strictObject({
    url: z.url().describe('Where the rows go.'),
    token: z.string().optional().describe('Sent as a bearer token.'),
  }),
  secrets: ['token'],
  create: ({ url, token }) => ({
    // Rows count as delivered once this returns. A sink that holds rows back needs a `flush` too.
    async writeRows(rows, _schema, signal) {
      const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
      // Following a redirect would turn the POST into a GET, and lose the rows.
      const request = { method: 'POST', redirect: 'manual', headers, signal } as const
      const { ok, status, body } = await fetch(url, { ...request, body: stringify(rows, exactly) })
      await body?.cancel()
      if (!ok)
        throw new EtlError({ code: 'http.status', reason: `${url} answered ${status}`, retryable: status >= 500 })
    },
  }),
})

export default definePlugin({ name, version, description, components: [sink] })
