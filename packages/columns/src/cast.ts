import type { Column, DataType, Failure, Field } from '@etl/plugin-api'
import { getBit, isValid } from './bitmap.js'
import { ColumnBuilder } from './builder.js'
import { castKernel } from './cast-kernels.js'
import { formatColumn } from './format-column.js'
import { formatValue } from './format-value.js'
import { misfit } from './misfit.js'
import { parseValue } from './parse-value.js'
import { isNumeric, sameType } from './types.js'
import { getValue, type Value } from './value.js'

export type OnMisfit = (row: number, failure: Failure) => void

/** Converts a column exactly. A value that the type cannot hold goes to `onMisfit`, and is left null. */
export function castColumn(field: Field, column: Column, length: number, to: DataType, onMisfit: OnMisfit): Column {
  const from = field.type
  if (sameType(from, to) || (from.kind === 'timestamp' && to.kind === 'timestamp' && from.unit === to.unit))
    return column
  if (to.kind === 'string') return formatColumn(from, column, length)
  const { unchanged, before } = column
  const cast = convert(field, column, length, to, onMisfit)
  if (!unchanged && !before) return cast
  return { ...cast, unchanged, before: before && castColumn(field, before, length, to, onMisfit) }
}

function convert(field: Field, column: Column, length: number, to: DataType, onMisfit: OnMisfit): Column {
  const builder = new ColumnBuilder(to, length)
  const kernel = castKernel(field.type, column, builder)
  const spelling = field.type.kind === 'string' ? field.spelling : undefined
  for (let row = 0; row < length; row++) {
    if (!isValid(column, row) || (column.unchanged && getBit(column.unchanged, row))) builder.append(null)
    else if (kernel?.(row)) builder.length++
    else {
      const text = textFor(getValue(field.type, column, row) as Value, field.type, to)
      const value = parseValue(text, to, spelling)
      if (value === undefined) onMisfit(row, { ...misfit(text, to, spelling), place: { column: field.name } })
      builder.append(value ?? null)
    }
  }
  return builder.finish()
}

/** The text of a value that the parser of the other type should see. */
function textFor(value: Value, from: DataType, to: DataType): string {
  if (from.kind === 'boolean' && isNumeric(to)) return value ? '1' : '0'
  if (from.kind === 'json' && (value as string).startsWith('"')) return JSON.parse(value as string)
  if (to.kind === 'json' && from.kind !== 'string' && from.kind !== 'boolean' && !isNumeric(from)) {
    return JSON.stringify(formatValue(value, from, { iso: true }))
  }
  // An instant becomes a reading without a zone as a clock in UTC shows it.
  return formatValue(value, from.kind === 'timestamp' ? { ...from, utc: false } : from)
}
