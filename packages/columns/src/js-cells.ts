import type { Column, DataType, Failure } from '@etl/plugin-api'
import { ColumnBuilder } from './builder.js'
import type { OnMisfit } from './cast.js'
import { formatValue } from './format-value.js'
import { isLosslessNumber, stringifyJson } from './js-json.js'
import { MAX_PRECISION } from './types.js'
import { storeInteger } from './value.js'

const LONE_SURROGATE = /\p{Surrogate}/u

/** The type that a JavaScript value suggests. */
export function typeOfCell(cell: unknown): DataType {
  if (typeof cell === 'boolean') return { kind: 'boolean' }
  if (typeof cell === 'number') return { kind: Number.isSafeInteger(cell) ? 'int64' : 'float64' }
  if (typeof cell === 'bigint') {
    return BigInt.asIntN(64, cell) === cell
      ? { kind: 'int64' }
      : { kind: 'decimal', precision: MAX_PRECISION, scale: 0 }
  }
  if (cell instanceof Date) return { kind: 'timestamp', unit: 'us', utc: true }
  if (cell instanceof Uint8Array) return { kind: 'binary' }
  return { kind: typeof cell === 'object' && !isLosslessNumber(cell) ? 'json' : 'string' }
}

/** Stores cells that are all the JavaScript form of `type`, or else returns the index of the first that is not. */
export function storeCells(type: DataType, cells: readonly unknown[]): Column | number {
  const builder = new ColumnBuilder(type, cells.length)
  const store = storerFor(builder)
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row]
    if (cell === null || cell === undefined) builder.append(null)
    else if (store(cell, row)) builder.length = row + 1
    else return row
  }
  return builder.finish()
}

function storerFor(builder: ColumnBuilder): (cell: unknown, row: number) => boolean {
  const { type, words } = builder
  const append = (value: boolean | bigint | Uint8Array): true => {
    builder.append(value)
    return true
  }
  const put = (row: number, count: number, value: number): true => {
    storeInteger(words, row * count, count, value)
    return true
  }
  switch (type.kind) {
    case 'boolean':
      return (cell) => typeof cell === 'boolean' && append(cell)
    case 'binary':
      return (cell) => cell instanceof Uint8Array && append(cell)
    case 'int32':
      return (cell, row) => typeof cell === 'number' && (cell | 0) === cell && put(row, 1, cell)
    case 'int64':
      return (cell, row) => {
        if (Number.isSafeInteger(cell)) return put(row, 2, cell as number)
        return typeof cell === 'bigint' && BigInt.asIntN(64, cell) === cell && append(cell)
      }
    case 'float32':
    case 'float64': {
      const values = builder.values as Float64Array | Float32Array
      return (cell, row) => {
        if (typeof cell !== 'number') return false
        values[row] = cell
        return values[row] === cell || Number.isNaN(cell)
      }
    }
    case 'timestamp':
      return (cell, row) => {
        const micros = type.unit === 'us' && cell instanceof Date ? cell.getTime() * 1000 : Number.NaN
        return Number.isSafeInteger(micros) && put(row, 2, micros)
      }
    default:
      return () => false
  }
}

/** Each cell as the text that `type` would be parsed from. A cell that has none goes to `onMisfit`, and is left null. */
export function spellCells(type: DataType, cells: readonly unknown[], onMisfit: OnMisfit): Column {
  const builder = new ColumnBuilder({ kind: 'string' }, cells.length)
  builder.reserve(0, cells.length * 16)
  const json = type.kind === 'json'
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row]
    if (cell === null || cell === undefined) {
      builder.append(null)
      continue
    }
    const text = typeof cell === 'string' && !json ? cell : spell(cell, type)
    builder.append(typeof text === 'string' ? text : null)
    if (typeof text !== 'string') onMisfit(row, text)
    else if (builder.offsets[row + 1] - builder.offsets[row] !== text.length && LONE_SURROGATE.test(text)) {
      onMisfit(
        row,
        unstorable('the text has half of a surrogate pair', 'It may have been cut in the middle of a character.'),
      )
    }
  }
  return builder.finish()
}

function spell(cell: unknown, type: DataType): string | Failure {
  if (type.kind !== 'json') {
    if (cell instanceof Date) {
      if (Number.isNaN(cell.getTime())) return unstorable('the Date is invalid', 'Use null for a missing value.')
      const utc = type.kind === 'string'
      return formatValue(BigInt(cell.getTime()) * 1000n, { kind: 'timestamp', unit: 'us', utc })
    }
    if (cell instanceof Uint8Array) return formatValue(cell, { kind: 'binary' })
    if (typeof cell === 'number') return formatValue(cell, { kind: 'float64' })
  }
  try {
    return stringifyJson(cell)
  } catch (error) {
    return unstorable((error as Error).message.split('\n')[0], 'Turn it into a plain value, array or object.')
  }
}

function unstorable(reason: string, hint: string): Failure {
  return { code: 'data.bad_value', reason, hint }
}
