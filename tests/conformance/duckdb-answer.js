import * as duckdb from '@duckdb/node-api'
import { formatValue } from '@etl/columns'
import { parseExactJson } from './compare.js'

/** From this year on Spark's INT96 timestamps wrap around. DuckDB does not undo that, so it has no answer for them. */
const FIRST_WRAPPED_YEAR = 287_564

const connection = await (await duckdb.DuckDBInstance.create(':memory:', { threads: '1' })).connect()

/** The file's rows, or undefined if DuckDB refuses it. */
export async function readWithDuckdb(path) {
  const query = 'select * from read_parquet($path, hive_partitioning = false)'
  return connection.runAndReadAll(query, { path }).then(
    (result) => result.getRows(),
    () => undefined,
  )
}

/** Exact. `ours` is text, null, or nested values whose numbers are text. */
export function agreesWithDuckdb(ours, theirs, field) {
  if (theirs instanceof duckdb.DuckDBVariantValue) return agreesWithDuckdb(ours, theirs.value)
  if (ours === null || theirs === null) return ours === theirs
  if (typeof theirs === 'string' && field?.type.kind === 'json') {
    return JSON.stringify(ours) === JSON.stringify(parseExactJson(theirs))
  }
  if (typeof theirs === 'number') {
    const single = field?.type.kind !== 'float64' && !/^-?\d{1,15}$/.test(ours)
    return Object.is(Number(ours), theirs) || (single && Object.is(Math.fround(ours), theirs))
  }
  // DuckDB knows text only by the older of its two annotations.
  if (theirs.bytes && field?.type.kind === 'string') return Buffer.from(ours).equals(theirs.bytes)
  if (theirs.micros < 0n && field?.inferred && Number.parseInt(ours, 10) >= FIRST_WRAPPED_YEAR) return true
  if (theirs instanceof duckdb.DuckDBMapValue) {
    const entryAgrees = ([key, value]) =>
      theirs.entries.some((entry) => agreesWithDuckdb(key, entry.key) && agreesWithDuckdb(value, entry.value))
    return Object.keys(ours).length === theirs.entries.length && Object.entries(ours).every(entryAgrees)
  }
  const parts = theirs.items ?? theirs.entries
  if (!parts) return typeof ours !== 'object' && textsOf(theirs).includes(String(ours))
  const keys = Object.keys(parts)
  return (
    typeof ours === 'object' &&
    Object.keys(ours).length === keys.length &&
    keys.every((key) => Object.hasOwn(ours, key) && agreesWithDuckdb(ours[key], parts[key]))
  )
}

/** The texts that stand for the same single value. */
function textsOf(value) {
  if (value.bytes) return [`\\x${Buffer.from(value.bytes).toString('hex')}`]
  if (value instanceof duckdb.DuckDBIntervalValue)
    return [`P${value.months}M${value.days}DT${Number(value.micros) / 1e6}S`]
  if (value instanceof duckdb.DuckDBDateValue) return [formatValue(value.days, { kind: 'date' })]
  const kind = value.constructor.name
  if (kind.startsWith('DuckDBTimestamp')) {
    const count = value.nanos ?? value.micros ?? value.millis * 1000n
    const text = formatValue(count, { kind: 'timestamp', unit: 'nanos' in value ? 'ns' : 'us', utc: false })
    // DuckDB drops the zone of an instant that has only the older annotation, so either reading is taken.
    return [text, text.replace(' ', 'T')].flatMap((form) => (kind.includes('TZ') ? [`${form}Z`] : [form, `${form}Z`]))
  }
  return [kind === 'DuckDBTimeTZValue' ? formatValue(value.micros, { kind: 'time' }) : String(value)]
}
