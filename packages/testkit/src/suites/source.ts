import { ok } from 'node:assert'
import { Definition, outlinePipeline, runPipeline } from '@etl/core'
import type { Awaitable, Row } from '@etl/plugin-api'
import type { Config, Suite } from '../bench.js'
import { descriptorChecks, expectCapability, expectNoSecrets } from '../checks/descriptor.js'
import { expectNothingLeftOpen, expectStops } from '../checks/leaks.js'
import { expectRows, show } from '../compare.js'
import { collect, rowsOf } from '../drive/emissions.js'
import { breakOff, readSource, requestAfter } from '../drive/source.js'
import { type Check, type Report, runChecks } from '../report.js'
import { columnsBut, plainTable, type SampleColumn, type Table, typedTable } from '../samples.js'

export interface SourceSuite extends Suite {
  /** Puts the table where the source can read it, and returns the config that does. Each table has a new name. */
  seed(table: Table): Awaitable<Config>
  /** The sample columns that the system behind the source cannot hold. */
  readonly without?: readonly SampleColumn[]
  /** A config whose system never answers. With it, the suite also cancels a read that is waiting. */
  stalled?(): Awaitable<Config>
}

const FEW_ROWS = 25
const MANY_ROWS = 12_000

/** Runs the conformance suite for a source, and throws a `ConformanceError` unless it passes. */
export function checkSource(suite: SourceSuite): Promise<Report> {
  return runChecks('source', suite, { ...rowChecks(suite), ...stopChecks(suite), ...claimChecks(suite) })
}

function rowChecks(suite: SourceSuite): Record<string, Check> {
  return {
    async 'all types'(bench) {
      const table = typedTable(bench.name, columnsBut(suite.without))
      const { changes } = await readSource(bench, await suite.seed(table))
      expectRows('once read', table, rowsOf(changes))
    },

    async 'no rows'(bench) {
      const table = plainTable(bench.name, 0)
      const { changes } = await readSource(bench, await suite.seed(table))
      expectRows('from an empty table', table, rowsOf(changes))
    },

    async 'many rows'(bench) {
      const table = plainTable(bench.name, MANY_ROWS)
      const pages: Row[][] = []
      const sink = { writeRows: (rows: Row[]): void => void pages.push(rows) }
      const pipeline = { name: bench.name, source: await suite.seed(table), sink }
      await runPipeline(bench.catalog, pipeline, { once: true, signal: bench.signal, history: bench.history })
      expectRows('in a pipeline', table, pages.flat())
    },

    async 'resume from every position'(bench) {
      const table = plainTable(bench.name, FEW_ROWS)
      const config = await suite.seed(table)
      const { changes, positions } = await readSource(bench, config)
      const { reads } = await outlinePipeline(
        bench.catalog,
        new Definition(bench.name, { source: config }),
        process.env,
      )
      ok(
        positions.length > 0 || reads === 'full',
        `it is ${reads} but yields no positions, so each run would repeat its rows`,
      )
      if (positions.length === 0) return 'it yields no positions'
      for (const [at, { position, covers }] of positions.entries()) {
        const rest = await readSource(bench, config, positions.slice(0, at + 1))
        expectRows(`resumed at ${show(position)}`, table, rowsOf([...changes.slice(0, covers), ...rest.changes]))
        await bench.close()
      }
    },
  }
}

function stopChecks(suite: SourceSuite): Record<string, Check> {
  return {
    async 'read again'(bench) {
      const table = plainTable(bench.name, FEW_ROWS)
      const config = await suite.seed(table)
      const source = await bench.open('source', config)
      if (source.replayable === false) return 'it is not replayable'
      await breakOff(bench, source.read(requestAfter(bench)))
      const { changes } = await collect(source.read(requestAfter(bench)), () => bench.open('source', config))
      expectRows('when read() is called again after a dropped attempt', table, rowsOf(changes))
    },

    async 'nothing left open'(bench) {
      const config = await suite.seed(plainTable(bench.name, MANY_ROWS))
      await expectNothingLeftOpen(bench, async () => {
        await breakOff(bench, (await bench.open('source', config)).read(requestAfter(bench)))
      })
    },

    async 'cancel while waiting'(bench) {
      const config = await suite.stalled?.()
      if (!config) return 'the suite has no `stalled`'
      await expectNothingLeftOpen(bench, () => expectStops(bench, 'read()', readSource(bench, config)))
    },
  }
}

function claimChecks(suite: SourceSuite): Record<string, Check> {
  return {
    async capabilities(bench) {
      const table = plainTable(bench.name, FEW_ROWS)
      const config = await suite.seed(table)
      const component = bench.component('source', config)
      const source = await bench.open('source', config)
      expectCapability(component, 'schema_discovery', source.discover !== undefined, 'a discover() method')
      const found = await source.discover?.(requestAfter(bench))
      const names = found?.flatMap(({ fields }) => fields.map(({ name }) => name))
      const isFound = table.schema.fields.every(({ name }) => names?.includes(name) ?? true)
      ok(isFound, `discover() found the columns ${show(names)} in a table of "id" and "name"`)

      const { positions, schemas } = await readSource(bench, config)
      expectCapability(component, 'offsets', positions.length > 0, 'positions among its rows')
      const hasChanges = schemas.some(({ changes }) => changes)
      expectCapability(component, 'change_capture', hasChanges, 'a table of changes')
    },

    async 'no secrets in state'(bench) {
      const config = await suite.seed(plainTable(bench.name, FEW_ROWS))
      const { identity } = await bench.open('source', config)
      const { positions } = await readSource(bench, config)
      expectNoSecrets(bench.component('source', config), config, [identity, positions])
    },

    ...descriptorChecks('source', (bench) => suite.seed(plainTable(bench.name, 1))),
  }
}
