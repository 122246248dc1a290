import type { Batch } from '@etl/plugin-api'
import { describe, expect, it } from 'vitest'
import { askDuckdb, duckdbFile, read, textsOf, write } from './parquet.fixture.js'

const QUERY = `select i a, 'row ' || i b, nullif('kind ' || i % 5, 'kind 1') c, if(i = 7, 'nan'::double, i / 3) d, i % 2 = 0 e,
  (i / 4)::decimal(30,2) f, i::ubigint g, make_timestamp(i * 1000)::timestamp_ms h, [i] j, null::int k from range(40000) t(i)`
const ENCODED = 'select path_in_schema, total_compressed_size::int from parquet_metadata($file)'
const BOUNDS = 'select stats_min_value, stats_max_value, stats_null_count from parquet_metadata($file)'

/** The same rows, in columns that the writer has never heard of. */
const strangers = (batches: readonly Batch[]): Batch[] => structuredClone([...batches])

describe('a column that passes from Parquet to Parquet', () => {
  it('keeps its pages, and gains checksums', async () => {
    const source = await duckdbFile(QUERY)
    const { batches, rows } = await read(source)
    const [copy, anew] = [await write([batches]), await write([strangers(batches)])]
    expect(copy.includes(source.subarray(1000, 30_000))).toBe(true)
    expect(await askDuckdb(copy, ENCODED)).not.toEqual(await askDuckdb(anew, ENCODED))
    expect((await read(copy)).rows.join('\n')).toBe(rows.join('\n'))
    expect(await askDuckdb(copy, BOUNDS)).toEqual(await askDuckdb(anew, BOUNDS))
    const all = 'select columns(*)::text from read_parquet($file)'
    expect((await askDuckdb(copy, all)).join('\n')).toBe((await askDuckdb(anew, all)).join('\n'))
    copy[2000] ^= 1
    await expect(read(copy)).rejects.toMatchObject({ code: 'data.bad_checksum' })
  })

  it.each<[string, (batches: Batch[]) => Batch[]]>([
    ['dropped', ([first]) => [first]],
    ['reordered', (batches) => batches.toReversed()],
    ['repeated', (batches) => [...batches, ...batches]],
    ['cut short', ([first, second]) => [{ ...first, length: 5 }, second]],
  ])('is encoded anew when batches are %s', async (_, change) => {
    const batches = change((await read(await duckdbFile(QUERY))).batches)
    expect((await read(await write([batches]))).rows.join('\n')).toBe(batches.flatMap(textsOf).join('\n'))
  })

  it.each(['compression gzip', 'parquet_version v2'])('reads back the same from a file with %s', async (option) => {
    const { batches, rows } = await read(await duckdbFile(QUERY, option))
    const copy = await write([batches])
    expect((await read(copy)).rows.join('\n')).toBe(rows.join('\n'))
    expect(
      await askDuckdb(copy, "select distinct compression, encodings like '%DELTA%' from parquet_metadata($file)"),
    ).toEqual([['SNAPPY', false]])
  })
})
