// A source of one's own, used by its type like any other.
// From this folder: node inline-source.js
import { readRows } from '@etl/core'
import { defaultCatalog } from '@etl/default-catalog'
import { defineComponent } from '@etl/plugin-api'
import { z } from 'zod'

const squares = defineComponent({
  kind: 'source',
  type: 'squares',
  config: z.strictObject({ up_to: z.int().positive() }),
  create: ({ up_to }) => ({
    async *read() {
      for (let n = 1; n <= up_to; n++) yield [{ n, square: n * n }]
    },
  }),
})
const catalog = defaultCatalog.with({ name: 'squares', version: '1.0.0', components: [squares] })

const rows = readRows(catalog, {
  source: { type: 'squares', up_to: 5 },
  processors: [{ type: 'filter_rows', column: 'square', operator: '>', value: 10 }],
})
for await (const row of rows) console.log(`${row.n} squared is ${row.square}`)
