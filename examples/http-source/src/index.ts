import { defineComponent, definePlugin, EtlError } from '@etl/plugin-api'
import { description, name, version } from '../package.json'
import { config } from './config.js'
import { fetchPage } from './fetch-page.js'

/** The page to read next, or null once the last one has been read. */
type Position = { readonly cursor: string | null }

const source = defineComponent({
  kind: 'source',
  type: 'http',
  summary: 'Reads a JSON API page by page',
  config,
  secrets: ['token'],
  capabilities: ['offsets'],
  create: (options) => ({
    // Saved positions stay good when the token or the timeout changes, and are refused for another URL.
    identity: options.url,

    async *read({ position, signal }) {
      const seen = new Set<string | null>()
      let cursor = (position as Position | undefined)?.cursor
      while (cursor !== null) {
        const page = await fetchPage(options, cursor, signal)
        if (seen.has(page.next)) {
          throw new EtlError({
            code: 'http.cursor_loop',
            reason: 'the server gave a cursor twice, so its pages never end',
          })
        }
        cursor = page.next
        seen.add(cursor)
        yield page.rows
        yield { kind: 'position', position: { cursor } satisfies Position }
      }
    },
  }),
})

export default definePlugin({ name, version, description, components: [source] })
