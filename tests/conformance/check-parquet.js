import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { parse } from 'csv-parse/sync'
import { firstDifference, parseExactJson } from './compare.js'
import { agreesWithDuckdb, readWithDuckdb } from './duckdb-answer.js'
import { agreesWithJson } from './json-answer.js'
import { load } from './load.js'

/** A file must agree with its answer files, and with DuckDB wherever DuckDB can read it. */
export async function checkParquet(path) {
  const table = await load(path, { type: 'parquet' })
  if (basename(path).includes('corrupt') || basename(dirname(path)) === 'bad_data') {
    return table.refusal ? { passed: 'corrupt, and refused' } : { missed: 'it is corrupt, but was read' }
  }
  if (table.refusal) return { missed: table.refusal.message }

  const rows = table.rows.map((row) =>
    row.map((cell, at) => (cell !== null && table.fields[at].type.kind === 'json' ? parseExactJson(cell) : cell)),
  )
  const answers = await answersFor(path)
  if (answers.length === 0) return { passed: 'loads (no answer to compare, and DuckDB cannot read it)' }
  for (const { name, expected, agrees } of answers) {
    const difference = firstDifference({ ...table, rows }, expected, agrees)
    if (difference) return { missed: `against ${name}: ${difference}` }
  }
  return { passed: `equal to ${answers.map(({ name }) => name).join(' and ')}` }
}

async function answersFor(path) {
  const [csv, json] = ['_expect.csv', '.json'].map((ending) => path.replace(/\.parquet$/i, ending))
  const answers = []
  if (existsSync(csv)) {
    const expected = parse(readFileSync(csv), { from: 2 })
    answers.push({ name: 'its answer', expected, agrees: (cell, text) => (cell ?? '') === text })
  } else if (existsSync(json)) {
    answers.push({ name: 'its answer', expected: JSON.parse(readFileSync(json, 'utf8')), agrees: agreesWithJson })
  }
  const expected = await readWithDuckdb(path)
  return expected ? [...answers, { name: 'DuckDB', expected, agrees: agreesWithDuckdb }] : answers
}
