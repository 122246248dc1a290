// What `npm run demo` runs: CSV to Parquet by a pipeline file, on to SQLite, and a query on that.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

const program = fileURLToPath(new URL('../packages/cli/dist/etl.js', import.meta.url))

function etl(...args) {
  console.log(`\n$ etl ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}`)
  execFileSync(process.execPath, [program, ...args], {
    cwd: process.argv[2] ?? new URL('.', import.meta.url),
    stdio: 'inherit',
  })
}

etl('run', 'readings.yaml')
etl('preview', 'out/readings.parquet')
etl('copy', 'out/readings.parquet', 'sqlite:out/weather.db', '--mode', 'overwrite')
etl(
  'copy',
  'sqlite:out/weather.db',
  '-',
  '--query',
  'select station, max(temperature_c) as warmest from readings group by 1',
)
