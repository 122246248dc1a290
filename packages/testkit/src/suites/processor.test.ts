import { batchToRows, rowsToBatch } from '@etl/columns'
import type { Processor, Row } from '@etl/plugin-api'
import { configOf, leakTimer, suiteOf, testFaults } from '../broken.fixture.js'
import { checkProcessor } from './processor.js'

const FAULTS = {
  example: 'declares a schema that it does not return',
  'any batch size': 'forgets rows between batches',
  stateless: 'claims to be stateless',
  'no rows': 'looks at the first row of every batch',
  nulls: 'takes a null for a string',
  'other columns of all types': 'drops the microseconds of other columns',
  'input left as it was': 'writes over its input',
  'roll back': 'remembers rows that were rolled back',
  'push down': 'does not ask for the column that it reads',
  'nothing left open': 'leaves a timer running',
} as const

// The processor keeps the first row for each name.
testFaults(FAULTS, (fault) => {
  function create(): Processor {
    const seen = new Set<unknown>()
    const isNew = ({ name }: Row): boolean => {
      const key = fault === 'takes a null for a string' ? (name as string).trim() : name
      return !seen.has(key) && Boolean(seen.add(key))
    }
    return {
      stateless: fault === 'claims to be stateless',
      bind: (schema) => ({
        schema: fault === 'declares a schema that it does not return' ? { ...schema, fields: [] } : schema,
        apply(batch) {
          if (fault === 'forgets rows between batches') seen.clear()
          leakTimer(fault)
          if (fault === 'looks at the first row of every batch') Object.keys(batchToRows(batch)[0])
          const rows = batchToRows(batch).filter(isNew)
          if (fault === 'writes over its input') (batch.columns[1].values as Uint8Array).fill(32)
          if (fault === 'drops the microseconds of other columns' && rows[0]?.other_timestamp) {
            rows[0].other_timestamp = String(rows[0].other_timestamp).slice(0, -3)
          }
          return rowsToBatch(rows, schema)
        },
      }),
      pushDown: (demand) => ({
        ...demand,
        columns:
          fault === 'does not ask for the column that it reads' ? demand.columns : demand.columns?.concat('name'),
      }),
      rollBack: () => (fault === 'remembers rows that were rolled back' ? undefined : seen.clear()),
    }
  }

  const input = ['a', 'b', 'a'].map((name, id) => ({ id, name }))
  const suite = suiteOf(fault, { kind: 'processor', create })
  return checkProcessor({ ...suite, config: configOf('rows'), input, output: input.slice(0, 2) })
})
