import { ColumnBuilder, formatValue, getValue, requireField } from '@etl/columns'
import { defineComponent, definePlugin } from '@etl/plugin-api'
import * as z from 'zod'
import { description, name, version } from '../package.json'

const processor = defineComponent({
  kind: 'processor',
  type: 'my_type',
  summary: 'Turns a column into lower-case text',
  config: z.strictObject({ column: z.string().describe('The column to change.') }),
  create: ({ column }) => ({
    // No batch depends on another. Leave this out once the processor remembers rows, and add a `rollBack`.
    stateless: true,
    // Runs before any rows, so a wrong column name fails before anything is written.
    bind(input) {
      const at = requireField(input, column, ['column'])
      const { name, type } = input.fields[at]
      const schema = { ...input, fields: input.fields.with(at, { name, type: { kind: 'string' } }) }
      return {
        schema,
        apply(batch) {
          const cells = batch.columns[at]
          const lowered = new ColumnBuilder({ kind: 'string' }, batch.length)
          for (let row = 0; row < batch.length; row++) {
            const value = getValue(type, cells, row)
            lowered.append(value === null ? null : formatValue(value, type).toLowerCase())
          }
          const columns = batch.columns.with(at, { ...lowered.finish(), unchanged: cells.unchanged })
          return { ...batch, schema, columns }
        },
      }
    },
  }),
})

export default definePlugin({ name, version, description, components: [processor] })
