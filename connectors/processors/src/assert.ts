import { findField, formatValue, getValue, Refusals } from '@etl/columns'
import type { Batch, Failure, Processor } from '@etl/plugin-api'
import { columnsOf, compileCondition } from './condition/compile.js'
import type { AssertConfig, Condition } from './config/condition.js'
import { isRemoval } from './step/changes.js'
import { reading, unfiltered } from './step/demand.js'

const SHOWN_LENGTH = 80

export function create(config: AssertConfig): Processor {
  const rule = config.message ?? `expected ${describe(config)}`
  return {
    stateless: true,
    bind(schema) {
      const test = compileCondition(config, schema, [])
      const tested = [...new Set(columnsOf(config).map((name) => findField(schema.fields, name)))]
      return {
        schema,
        apply(batch, { reject }) {
          const { holds, undecided } = test(batch)
          const refusals = new Refusals()
          for (let row = holds.indexOf(0); row >= 0; row = holds.indexOf(0, row + 1)) {
            const doubt = undecided.get(row)
            // A value that an update left as it was has been checked before.
            if (isRemoval(batch, row) || doubt?.code === 'data.unsent_value') continue
            refusals.add(row, doubt ?? broken(rule, batch, tested, row))
          }
          return refusals.settle(batch, batch, reject)
        },
      }
    },
    pushDown: (demand) => reading(unfiltered(demand), columnsOf(config)),
  }
}

function describe({ column, operator, value, all, any = [] }: Condition): string {
  if (column !== undefined) return [column, operator, JSON.stringify(value)].filter(Boolean).join(' ')
  const parts = (all ?? any).map((part) => (part.column === undefined ? `(${describe(part)})` : describe(part)))
  return parts.join(all ? ' and ' : ' or ')
}

function broken(rule: string, { schema, columns }: Batch, tested: readonly number[], row: number): Failure {
  const found = tested.map((index) => {
    const { name, type } = schema.fields[index]
    const value = getValue(type, columns[index], row)
    return `${name} is ${value === null ? 'null' : JSON.stringify(formatValue(value, type).slice(0, SHOWN_LENGTH))}`
  })
  return {
    code: 'data.assertion_failed',
    reason: `${rule} (${found.join(', ')})`,
    place: tested.length === 1 ? { column: schema.fields[tested[0]].name } : undefined,
  }
}
