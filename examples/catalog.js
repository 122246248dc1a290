// A catalog with only what this project needs: no database driver is installed or loaded.
// From this folder: node catalog.js
import { csv } from '@etl/connector-csv'
import { file } from '@etl/connector-file'
import { jsonl } from '@etl/connector-jsonl'
import { localStorage } from '@etl/connector-storage-local'
import { createCatalog, runPipeline } from '@etl/core'

const catalog = createCatalog([file, localStorage, csv, jsonl])

const { rowsWritten } = await runPipeline(catalog, {
  source: { type: 'file', path: 'readings.csv' },
  processors: [(row) => (row.celsius === null ? null : { ...row, freezing: row.celsius <= 0 })],
  sink: { type: 'file', path: 'out/readings.jsonl' },
})
console.log(`${rowsWritten} rows written`)
