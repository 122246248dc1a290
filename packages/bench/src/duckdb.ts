// A peer as a whole process: node duckdb.js THREADS SQL OUTPUT...
import { closeSync, fsyncSync, openSync } from 'node:fs'
import { DuckDBInstance } from '@duckdb/node-api'

const [threads, sql, ...outputs] = process.argv.slice(2)
const connection = await (await DuckDBInstance.create(':memory:', { threads })).connect()
await connection.run(sql)

// As durable as ours.
for (const output of outputs) {
  const file = openSync(output, 'r')
  fsyncSync(file)
  closeSync(file)
}
