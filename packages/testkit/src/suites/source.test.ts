import { closeSync, openSync } from 'node:fs'
import type { Source } from '@etl/plugin-api'
import { expect, onTestFinished, test } from 'vitest'
import { configOf, identityOf, leakTimer, type Options, suiteOf, testFaults, waitForAbort } from '../broken.fixture.js'
import type { Report } from '../report.js'
import type { Table } from '../samples.js'
import { checkSource } from './source.js'

const FAULTS = {
  'all types': 'rounds 64-bit integers',
  'no rows': 'makes up a row',
  'many rows': 'stops after a thousand rows',
  'resume from every position': 'yields a position before its rows',
  'read again': 'keeps its place between reads',
  'nothing left open': 'leaves a timer running',
  'cancel while waiting': 'ignores its signal',
  capabilities: 'declares discovery that it lacks',
  'no secrets in state': 'has its token in its identity',
} as const

function check(fault?: (typeof FAULTS)[keyof typeof FAULTS] | 'leaves a file open'): Promise<Report> {
  const tables = new Map<string, Table>()
  function create({ table, token }: Options): Source {
    let place = 0
    return {
      identity: identityOf({ table, token }, fault),
      async *read({ position, signal }) {
        const { schema, rows } = tables.get(table) ?? (await waitForAbort(signal, fault))
        leakTimer(fault)
        if (fault === 'leaves a file open') leakFile()
        if (fault !== 'keeps its place between reads') place = Number(position ?? 0)
        yield { kind: 'table', schema }
        if (fault === 'makes up a row' && rows.length === 0) yield [{}]
        while (place < (fault === 'stops after a thousand rows' ? Math.min(rows.length, 1000) : rows.length)) {
          const page = rows.slice(place, place + Math.ceil(rows.length / 20))
          place += page.length
          if (fault === 'yields a position before its rows') yield { kind: 'position', position: place }
          yield page.map((row) =>
            fault === 'rounds 64-bit integers' && row.id === 1 ? { ...row, bigint: row.bigint && 2n ** 53n } : row,
          )
          yield { kind: 'position', position: place }
        }
      },
    }
  }
  const capabilities =
    fault === 'declares discovery that it lacks' ? (['offsets', 'schema_discovery'] as const) : (['offsets'] as const)
  return checkSource({
    ...suiteOf(fault, { kind: 'source', capabilities, create }),
    seed(table) {
      tables.set(table.schema.table, table)
      return configOf(table.schema.table)
    },
    stalled: () => configOf('silent'),
  })
}

function leakFile(): void {
  const descriptor = openSync(process.execPath, 'r')
  onTestFinished(() => closeSync(descriptor))
}

testFaults(FAULTS, check)

test('the report names the row, the column and both values', async () => {
  await expect(check('rounds 64-bit integers')).rejects.toThrow(`The source failed 1 of 11 checks.
  ✗ all types: once read, the rows differ:
      id 1, column "bigint" (int64): 9007199254740993n became 9007199254740992n
  ✓ no rows`)
})

test('an open file counts as left open', async () => {
  await expect(check('leaves a file open')).rejects.toThrow('close() was called: a file')
})

test('an incremental source must yield positions', async () => {
  const create = (): Source => ({ async *read() {} })
  const suite = suiteOf(undefined, { kind: 'source', traits: () => ({ reads: 'incremental' }), create })
  await expect(checkSource({ ...suite, seed: () => configOf('any') })).rejects.toThrow(
    'it is incremental but yields no positions',
  )
})
