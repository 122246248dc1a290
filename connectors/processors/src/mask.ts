import { constantColumn, formatColumn, isValid, type TextColumn } from '@etl/columns'
import type { Column, DataType, Field, Processor, Schema, Step } from '@etl/plugin-api'
import type { MaskConfig } from './config/columns.js'
import { createHmac, type Hmac } from './hashing/hmac.js'
import { asTyped, changing, reading } from './step/demand.js'
import { keyIndexes, withoutKey } from './step/key.js'
import { requireFields } from './step/mistake.js'

type Mask = (type: DataType, column: Column, length: number) => Column

const HEX_DIGITS = 64
const STRING: DataType = { kind: 'string' }

export function create({ columns, key, replacement = '***' }: MaskConfig): Processor {
  const mask = key === undefined ? redaction(replacement) : hashing(createHmac(key))
  return {
    stateless: true,
    bind(input) {
      const masked = requireFields(input, columns, (_, at) => ['columns', at])
      const lost = key === undefined ? masked.findIndex((index) => keyIndexes(input).includes(index)) : -1
      return bind(lost < 0 ? input : withoutKey(input, masked[lost], ['columns', lost]), masked, mask)
    },
    // As typed, so that a value has the same hash whatever its column's type is guessed to be.
    pushDown: (demand) => asTyped(reading(changing(demand, columns), columns), columns),
  }
}

function bind(input: Schema, masked: readonly number[], mask: Mask): Step {
  const fields = input.fields.map(
    (field, index): Field => (masked.includes(index) ? { name: field.name, type: STRING } : field),
  )
  const schema = { ...input, fields }
  const hide = (type: DataType, column: Column, length: number): Column => ({
    ...mask(type, column, length),
    unchanged: column.unchanged,
    before: column.before && mask(type, column.before, length),
  })
  return {
    schema,
    apply: (batch) => ({
      ...batch,
      schema,
      columns: batch.columns.map((column, index) =>
        masked.includes(index) ? hide(input.fields[index].type, column, batch.length) : column,
      ),
      // A row that is rejected later must not be kept with its clear text.
      origin: batch.origin && { ...batch.origin, text: undefined },
    }),
  }
}

function redaction(replacement: string | null): Mask {
  return (_, { validity }, length) => {
    const constant = constantColumn(STRING, replacement, length)
    return replacement === null ? constant : { ...constant, validity }
  }
}

function hashing(hmac: Hmac): Mask {
  return (type, column, length) => {
    const source = type.kind === 'binary' ? (column as TextColumn) : formatColumn(type, column, length)
    const values = Buffer.alloc(length * HEX_DIGITS)
    const offsets = new Int32Array(length + 1)
    let size = 0
    for (let row = 0; row < length; row++) {
      const value = source.values.subarray(source.offsets[row], source.offsets[row + 1])
      if (isValid(column, row)) size += values.write(hmac(value), size, 'latin1')
      offsets[row + 1] = size
    }
    return { values, offsets, validity: column.validity }
  }
}
