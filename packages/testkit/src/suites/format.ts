import { ok } from 'node:assert'
import type { Awaitable, Row } from '@etl/plugin-api'
import type { Bench, Config, Suite } from '../bench.js'
import { descriptorChecks } from '../checks/descriptor.js'
import { expectNothingLeftOpen } from '../checks/leaks.js'
import { expectRefused } from '../checks/refusals.js'
import { expectRows, show } from '../compare.js'
import { rowsOf } from '../drive/emissions.js'
import { emissionsOf, readFile, writeFile } from '../drive/format.js'
import { breakOff } from '../drive/source.js'
import { type Check, type Report, runChecks } from '../report.js'
import { columnsBut, plainTable, type SampleColumn, type Table, typedTable } from '../samples.js'

export interface FormatSuite extends Suite {
  /** The reader's config. For a format that is only written, a function that reads a file in its place. */
  readonly reader: Config | ((file: Uint8Array) => Awaitable<readonly Row[]>)
  /** The writer's config. For a format that is only read, a function that makes a file in its place. */
  readonly writer: Config | ((table: Table) => Awaitable<Uint8Array>)
  /** The sample columns that the format cannot hold. Its writer must fail on them, rather than change a value. */
  readonly refuses?: readonly SampleColumn[]
}

const CHUNK_ROWS = 1500

const chunks = ({ name }: Bench): Table[] => [0, 1, 2].map((at) => plainTable(name, CHUNK_ROWS, at * CHUNK_ROWS + 1))
const joined = (tables: readonly Table[]): Table => ({ ...tables[0], rows: tables.flatMap(({ rows }) => rows) })

/** Runs the conformance suite for a format's reader and writer, and throws a `ConformanceError` unless they pass. */
export function checkFormat(suite: FormatSuite): Promise<Report> {
  const { reader, writer } = suite
  const roundTrip = async (bench: Bench, when: string, tables: readonly Table[]): Promise<void> =>
    expectRows(when, joined(tables), await read(bench, suite, await write(bench, suite, tables), tables[0]))

  return runChecks('format', suite, {
    'all types': (bench) => roundTrip(bench, 'written and read', [typedTable(bench.name, columnsBut(suite.refuses))]),
    'no rows': (bench) => roundTrip(bench, 'from an empty table', [plainTable(bench.name, 0)]),
    'several chunks': (bench) => roundTrip(bench, 'written in three chunks', chunks(bench)),
    ...(typeof reader !== 'function' && readerChecks(suite, reader)),
    ...(typeof writer !== 'function' && writerChecks(suite, writer)),
  })
}

async function write(bench: Bench, { writer }: FormatSuite, tables: readonly Table[]): Promise<Uint8Array> {
  return typeof writer === 'function' ? writer(joined(tables)) : writeFile(bench, writer, tables)
}

async function read(bench: Bench, suite: FormatSuite, bytes: Uint8Array, { schema }: Table): Promise<readonly Row[]> {
  const { reader } = suite
  return typeof reader === 'function'
    ? reader(bytes)
    : rowsOf((await readFile(bench, reader, { bytes, schema })).changes)
}

function readerChecks(suite: FormatSuite, config: Config): Record<string, Check> {
  return {
    async 'resume from every position'(bench) {
      const table = joined(chunks(bench))
      const file = { bytes: await write(bench, suite, chunks(bench)), schema: table.schema }
      const { changes, positions } = await readFile(bench, config, file)
      ok(positions.at(-1)?.covers === changes.length, 'no position follows the last row')
      for (const { position, covers } of positions) {
        const rest = await readFile(bench, config, { ...file, position })
        expectRows(`resumed at ${show(position)}`, table, rowsOf([...changes.slice(0, covers), ...rest.changes]))
      }
    },

    async 'forwards only'(bench) {
      if ((await bench.open('reader', config)).seeks) return 'it seeks'
      const table = joined(chunks(bench))
      const file = { bytes: await write(bench, suite, chunks(bench)), schema: table.schema, forwards: true }
      expectRows('read from a pipe', table, rowsOf((await readFile(bench, config, file)).changes))
    },

    async 'a file that grew'(bench) {
      if (!(await bench.open('reader', config)).grows) return 'it does not claim `grows`'
      const [first, second] = chunks(bench)
      const [short, long] = [await write(bench, suite, [first]), await write(bench, suite, [first, second])]
      if (!Buffer.from(short).equals(long.subarray(0, short.length))) return 'these files have a tail'
      const { positions } = await readFile(bench, config, { bytes: short, schema: first.schema })
      const rest = await readFile(bench, config, {
        bytes: long,
        schema: first.schema,
        position: positions.at(-1)?.position,
      })
      expectRows('resumed at its former end', second, rowsOf(rest.changes))
    },

    async 'nothing left open'(bench) {
      const file = { bytes: await write(bench, suite, chunks(bench)), schema: chunks(bench)[0].schema }
      await expectNothingLeftOpen(bench, async () => {
        await breakOff(bench, emissionsOf(bench, await bench.open('reader', config), file))
      })
    },

    ...componentChecks('reader', config),
  }
}

function writerChecks(suite: FormatSuite, config: Config): Record<string, Check> {
  return {
    'exact or refused': (bench) =>
      expectRefused(bench.name, suite.refuses, async (table) => {
        const bytes = await writeFile(bench, config, [table])
        return () => read(bench, suite, bytes, table)
      }),

    async appending(bench) {
      const writer = await bench.open('writer', config)
      if (!writer.appends) return 'it does not claim `appends`'
      const [first, second] = chunks(bench)
      const { head } = await writer.frame(first.schema)
      const added = (await writeFile(bench, config, [second])).subarray(head?.length)
      const bytes = Buffer.concat([await writeFile(bench, config, [first]), added])
      expectRows('added to a finished file', joined([first, second]), await read(bench, suite, bytes, first))
    },

    ...componentChecks('writer', config),
  }
}

/** Named apart, since a format has two components. */
function componentChecks(kind: 'reader' | 'writer', config: Config): Record<string, Check> {
  const checks = descriptorChecks(kind, () => config)
  return Object.fromEntries(Object.entries(checks).map(([name, check]) => [`${name} (${kind})`, check]))
}
