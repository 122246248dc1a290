import { defineComponent, definePlugin, EtlError, type Row } from '@etl/plugin-api'
import { isSafeNumber, parse } from 'lossless-json'
import * as z from 'zod'
import { description, name, version } from '../package.json'

const source = defineComponent({
  kind: 'source',
  type: 'my_type',
  summary: 'Reads a JSON array of rows from a URL',
  config: z.strictObject({
    url: z.url().describe('Where the rows are.'),
    token: z.string().optional().describe('Sent as a bearer token.'),
  }),
  secrets: ['token'],
  create: ({ url, token }) => ({
    async *read({ signal }) {
      const response = await fetch(url, { signal, headers: token ? { authorization: `Bearer ${token}` } : {} })
      const { ok, status } = response
      if (!ok)
        throw new EtlError({ code: 'http.status', reason: `${url} answered ${status}`, retryable: status >= 500 })
      // A number that JSON.parse would round stays as text.
      yield parse(await response.text(), null, (text) => (isSafeNumber(text) ? Number(text) : text)) as Row[]
    },
  }),
})

export default definePlugin({ name, version, description, components: [source] })
