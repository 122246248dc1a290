import { formatValue, getValue } from '@etl/columns'
import { runPipeline } from '@etl/core'
import { defaultCatalog } from '@etl/default-catalog'

/**
 * Reads a file through the SDK. Gives its fields, and its rows with each value as exact text or null; or else the
 * refusal. An error that is not a refusal of the input is thrown.
 */
export async function load(path, format) {
  let table
  const sink = {
    delivery: 'atomic',
    // A wider type starts the attempt again, as it does for any target that cannot change a column.
    begin() {
      table = { fields: [], rows: [] }
      return {
        open([{ schema }]) {
          table.fields = schema.fields
        },
        write({ data }) {
          for (const batch of data) addRows(table.rows, batch)
        },
        commit() {},
        abort() {},
      }
    },
    recover() {},
    readState() {},
    clearState() {},
  }
  try {
    await runPipeline(defaultCatalog, { source: { type: 'file', path, format }, sink }, { threads: 1 })
    return table ?? { fields: [], rows: [] }
  } catch (error) {
    if (error.code?.startsWith('data.')) return { refusal: error }
    throw error
  }
}

function addRows(rows, { schema, columns, length }) {
  for (let row = 0; row < length; row++) {
    rows.push(
      schema.fields.map(({ type }, at) => {
        const value = getValue(type, columns[at], row)
        return value === null ? null : formatValue(value, type)
      }),
    )
  }
}
