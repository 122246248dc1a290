// A row-based source into a CSV file: node rows.js sdk|bare ROWS OUTPUT
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs'
import { orderPages } from './order-pages.js'
import { shapes } from './shapes.js'

const [way, count, output] = process.argv.slice(2)
const pages = (): ReturnType<typeof orderPages> => orderPages(Number(count))

if (way === 'sdk') {
  const [{ runPipeline }, { defaultCatalog }] = await Promise.all([import('@etl/core'), import('@etl/default-catalog')])
  await runPipeline(defaultCatalog, { source: { read: pages }, sink: { type: 'file', path: output } })
} else {
  const cell = (value: unknown): unknown =>
    typeof value === 'string' && /[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value
  const file = openSync(output, 'w')
  writeSync(file, `${shapes.orders.header}\n`)
  for await (const page of pages())
    writeSync(file, `${page.map((row) => Object.values(row).map(cell).join(',')).join('\n')}\n`)
  fsyncSync(file)
  closeSync(file)
}
