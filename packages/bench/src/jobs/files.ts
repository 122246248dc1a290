import type { Job } from '../job.js'
import type { shapes } from '../shapes.js'
import { quoted, script, type Workshop, writing } from '../workshop.js'

export const ROWS = 2_000_000
const NAMES: Record<string, string> = { csv: 'CSV', 'csv.gz': 'CSV.gz', parquet: 'Parquet', jsonl: 'JSON Lines' }

function copy(id: string, title: string, inputOf: (shop: Workshop) => string, to: string): Job {
  return {
    id,
    title,
    contenders(shop) {
      const input = inputOf(shop)
      const [ours, duckdb, polars] = ['etl', 'duckdb', 'polars'].map((name) => shop.out(`${name}.${to}`))
      // Text to text needs no types.
      const source =
        to.startsWith('csv') && input.endsWith('.csv')
          ? `read_csv(${quoted(input)}, all_varchar = true)`
          : quoted(input)
      // Polars cannot write gzip, and reads dates in JSON as strings.
      const isSameInPolars = !to.endsWith('.gz') && !input.endsWith('.jsonl')
      return [
        shop.etl(['copy', input, ours], [ours]),
        shop.duckdb(`copy (from ${source}) to ${quoted(duckdb)}`, [duckdb]),
        ...(isSameInPolars ? [shop.polars(input, polars)] : []),
      ]
    },
  }
}

function conversion(shape: keyof typeof shapes, rows: number, from: string, to: string, about?: [string, string]): Job {
  const inputOf = (shop: Workshop): string =>
    from === 'csv' ? shop.csv(shape, rows) : shop.converted(shape, rows, from)
  return copy(
    `${from}-${to}${about ? `-${about[0]}` : ''}`,
    `${NAMES[from]} to ${NAMES[to]}${about ? `, ${about[1]}` : ''}`,
    inputOf,
    to,
  )
}

const filter: Job = {
  id: 'csv-filter',
  title: 'CSV, filter, select, rename, to CSV',
  contenders(shop) {
    const input = shop.csv('orders', ROWS)
    const [ours, duckdb, polars] = ['etl', 'duckdb', 'polars'].map((name) => shop.out(`${name}.csv`))
    const processors = [
      { type: 'filter_rows', column: 'amount', operator: '>=', value: 500 },
      { type: 'select_columns', columns: ['id', 'email', 'country', 'amount', 'created_at'] },
      { type: 'rename_columns', mapping: { amount: 'total' } },
    ]
    const query = `select id, email, country, amount as total, created_at from read_csv(${quoted(input)}, all_varchar = true) where amount::double >= 500`
    return [
      shop.pipeline(
        'filter',
        { source: { type: 'file', path: input }, processors, sink: { type: 'file', path: ours } },
        [ours],
      ),
      shop.duckdb(`copy (${query}) to ${quoted(duckdb)}`, [duckdb]),
      shop.polars(input, polars, 'filter'),
    ]
  },
}

const rows: Job = {
  id: 'rows',
  title: 'A row-based source to CSV through the SDK',
  isReference: true,
  contenders: (shop) =>
    Object.entries({ sdk: 'etl', bare: 'a bare loop' }).map(([way, name]) =>
      writing(
        name,
        [process.execPath, script('rows'), way, String(ROWS), shop.out(`${way}.csv`)],
        [shop.out(`${way}.csv`)],
      ),
    ),
}

function bothWays(shape: keyof typeof shapes, count: number, about: [string, string]): Job[] {
  return [conversion(shape, count, 'csv', 'parquet', about), conversion(shape, count, 'parquet', 'csv', about)]
}

export const fileJobs: Job[] = [
  conversion('orders', ROWS, 'csv', 'parquet'),
  filter,
  conversion('orders', ROWS, 'parquet', 'csv'),
  conversion('orders', 100, 'csv', 'parquet', ['100', '100 rows']),
  conversion('orders', ROWS, 'parquet', 'parquet'),
  conversion('orders', ROWS, 'csv', 'jsonl'),
  conversion('orders', ROWS, 'jsonl', 'parquet'),
  conversion('orders', ROWS, 'csv.gz', 'parquet'),
  conversion('orders', ROWS, 'csv', 'csv.gz'),
  ...bothWays('wide', ROWS / 10, ['wide', '200 numeric columns']),
  ...bothWays('text', ROWS, ['text', 'long quoted text']),
  ...bothWays('nulls', ROWS, ['nulls', 'mostly nulls']),
  copy('csv-parquet-files', 'CSV to Parquet, 2,000 small files', (shop) => shop.folder(2000, 1000), 'parquet'),
  ...bothWays('orders', ROWS * 10, ['20m', '20 million rows']),
  rows,
]
