import { findField } from '@etl/columns'
import type { Processor } from '@etl/plugin-api'
import type { SelectConfig } from './config/columns.js'
import { traced } from './step/demand.js'
import { requireFields } from './step/mistake.js'
import { project } from './step/projection.js'

export function create({ columns }: SelectConfig): Processor {
  const outputs = columns.map((name) => ({ name }))
  return {
    stateless: true,
    bind(input) {
      const picks = requireFields(input, columns, (_, at) => ['columns', at]).map((index) => ({ index }))
      return project(input, picks, ['columns'])
    },
    pushDown: (demand) => ({ ...traced(demand, (name) => columns[findField(outputs, name)]), columns }),
  }
}
