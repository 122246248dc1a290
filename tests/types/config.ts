// Compiled by sdk-types.test.ts: each line that is marked must be a compile error, and no other.
import { csv } from '@etl/connector-csv'
import { file } from '@etl/connector-file'
import { localStorage } from '@etl/connector-storage-local'
import { createCatalog, readRows, runPipeline } from '@etl/core'
import { defaultCatalog } from '@etl/default-catalog'

const source = { type: 'file', path: 'in.csv' } as const
const sink = { type: 'file', path: 'out.csv' } as const
const small = createCatalog([file, localStorage, csv])

runPipeline(defaultCatalog, {
  source: { type: 'file', path: 'in.txt', format: { type: 'csv', delimiter: ';' }, storage: { type: 'local' } },
  processors: [
    { type: 'filter_rows', column: 'n', operator: '>', value: 1 },
    { type: 'map_table', produces: 'parents', key: ['id'], columns: { id: 'parent' } },
    (row) => ({ ...row, seen: true }),
  ],
  sink: { type: 'sql', url: 'sqlite:out.db', mode: 'upsert', key: ['id'] },
  history: 'memory',
  commit_every: 10,
})
runPipeline(small, { source: [{ n: 1 }], sink: { writeRows: (rows) => console.log(rows.length) } })
readRows(small, { source: { ...source, format: 'csv' } })

// @ts-expect-error: an unknown type
runPipeline(defaultCatalog, { source: { type: 'flie', path: 'in.csv' }, sink })
// @ts-expect-error: an unknown option
runPipeline(defaultCatalog, { source, sink: { type: 'file', path: 'out.csv', table_nme: 'x' } })
// @ts-expect-error: a missing option
runPipeline(defaultCatalog, { source: { type: 'file' }, sink })
// @ts-expect-error: an unknown option of a format
runPipeline(defaultCatalog, { source: { type: 'file', path: 'a', format: { type: 'csv', delimeter: ';' } }, sink })
// @ts-expect-error: a wrong value
runPipeline(defaultCatalog, { source, processors: [{ type: 'select_columns', columns: 'a' }], sink })
// @ts-expect-error: not in this catalog
runPipeline(small, { source, sink: { type: 'sql', url: 'sqlite:out.db' } })
// @ts-expect-error: left out
runPipeline(defaultCatalog.without('format', 'parquet'), { source, sink: { ...sink, format: 'parquet' } })
