// A row-based source into a CSV file: node rows.js sdk|bare ROWS OUTPUT
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs'
import { order, seeded } from './shapes.js'

const [way, count, output] = process.argv.slice(2)
const PAGE_ROWS = 1000

// Fresh objects from a pool of values, so that making up data is not what is timed.
const random = seeded(1)
const pool = Array.from({ length: 20_000 }, (_, id) => order(id, random))
async function* pages(): AsyncGenerator<Record<string, unknown>[]> {
  for (let first = 0; first < Number(count); first += PAGE_ROWS) {
    yield Array.from({ length: PAGE_ROWS }, (_, index) => ({
      ...pool[(first + index) % pool.length],
      id: first + index,
    }))
  }
}

if (way === 'sdk') {
  const [{ runPipeline }, { defaultCatalog }] = await Promise.all([import('@etl/core'), import('@etl/default-catalog')])
  await runPipeline(defaultCatalog, { source: { read: pages }, sink: { type: 'file', path: output } })
} else {
  const cell = (value: unknown): unknown =>
    typeof value === 'string' && /[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value
  const file = openSync(output, 'w')
  writeSync(file, `${Object.keys(pool[0]).join(',')}\n`)
  for await (const page of pages())
    writeSync(file, `${page.map((row) => Object.values(row).map(cell).join(',')).join('\n')}\n`)
  fsyncSync(file)
  closeSync(file)
}
