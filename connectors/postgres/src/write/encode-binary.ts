import { DATE_INFINITY, formatColumn, type TextColumn, viewOf, widthOf, words } from '@etl/columns'
import { copyCells, type Storage } from '@etl/connector-sql/dialect'
import type { Batch, Column } from '@etl/plugin-api'
import { EPOCH_DAYS, EPOCH_HIGH, EPOCH_LOW, type Wire } from '../types.js'
import { encodeNumerals } from './encode-numeric.js'

const JSONB_VERSION = 1

/** Rows of a binary COPY. Each is measured first, and then filled a column at a time. */
export function encodeBinary({ columns, length }: Batch, storages: readonly Storage<Wire>[]): Uint8Array {
  const cursors = new Int32Array(length)
  const prepared = storages.map((storage, at) => {
    const column = storage.wire.form === 'numeric' ? numerics(storage, columns[at], length) : columns[at]
    addSizes(column, column.offsets ? extraBytes(storage) : widthOnWire(storage), cursors)
    return column
  })
  let total = 0
  for (let row = 0; row < length; row++) {
    const size = 2 + 4 * storages.length + cursors[row]
    cursors[row] = total + 2
    total += size
  }
  const out = new Uint8Array(Buffer.allocUnsafeSlow(total).buffer)
  const view = viewOf(out)
  for (let row = 0; row < length; row++) view.setInt16(cursors[row] - 2, storages.length)
  const cells = new Int32Array(length)
  for (const [at, storage] of storages.entries()) {
    const column = prepared[at]
    if (column.offsets) {
      putLengths(column as TextColumn, extraBytes(storage), view, cursors)
      copyCells(column as TextColumn, length, out, cursors)
    } else {
      placeCells(column.validity, widthOnWire(storage), view, cursors, cells)
      putValues(storage, column, view, cells)
    }
  }
  return out
}

function numerics({ type }: Storage<Wire>, column: Column, length: number): Column {
  return encodeNumerals((type.kind === 'decimal' ? formatColumn(type, column, length) : column) as TextColumn, length)
}

function extraBytes({ wire }: Storage<Wire>): number {
  return wire.form === 'jsonb' ? 1 : 0
}

function widthOnWire({ type, wire }: Storage<Wire>): number {
  return type.kind === 'boolean' ? 1 : wire.form === 'smallint' ? 2 : widthOf(type)
}

function isNull(validity: Uint8Array | undefined, row: number): boolean {
  return validity !== undefined && (validity[row >> 3] & (1 << (row & 7))) === 0
}

function addSizes({ offsets, validity }: Column, fixed: number, sizes: Int32Array): void {
  for (let row = 0; row < sizes.length; row++) {
    if (!isNull(validity, row)) sizes[row] += offsets === undefined ? fixed : fixed + offsets[row + 1] - offsets[row]
  }
}

function putLengths({ offsets, validity }: TextColumn, extra: number, out: DataView, cursors: Int32Array): void {
  for (let row = 0; row < cursors.length; row++) {
    const missing = isNull(validity, row)
    out.setInt32(cursors[row], missing ? -1 : offsets[row + 1] - offsets[row] + extra)
    cursors[row] += 4
    if (extra && !missing) out.setUint8(cursors[row]++, JSONB_VERSION)
  }
}

/** Writes each cell's length, and notes where its value goes, or -1 for a null. */
function placeCells(
  validity: Uint8Array | undefined,
  width: number,
  out: DataView,
  cursors: Int32Array,
  cells: Int32Array,
): void {
  for (let row = 0; row < cursors.length; row++) {
    const at = cursors[row]
    const missing = isNull(validity, row)
    out.setInt32(at, missing ? -1 : width)
    cells[row] = missing ? -1 : at + 4
    cursors[row] = missing ? at + 4 : at + 4 + width
  }
}

function putValues({ type, wire }: Storage<Wire>, column: Column, out: DataView, cells: Int32Array): void {
  if (type.kind === 'boolean') putBooleans(column.values as Uint8Array, out, cells)
  else if (type.kind === 'timestamp') putTimestamps(words(column), out, cells)
  else if (type.kind === 'date') putDates(words(column), out, cells)
  else if (type.kind === 'uuid') putUuids(words(column), out, cells)
  else if (wire.form === 'smallint') putShorts(words(column), out, cells)
  else if (widthOf(type) === 4) putWords(words(column), out, cells)
  else putDoubleWords(words(column), out, cells)
}

function putBooleans(bits: Uint8Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++)
    if (cells[row] >= 0) out.setUint8(cells[row], (bits[row >> 3] >> (row & 7)) & 1)
}

function putShorts(values: Int32Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++) if (cells[row] >= 0) out.setInt16(cells[row], values[row])
}

function putWords(values: Int32Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++) if (cells[row] >= 0) out.setInt32(cells[row], values[row])
}

function putDoubleWords(halves: Int32Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    out.setInt32(cells[row], halves[2 * row + 1])
    out.setInt32(cells[row] + 4, halves[2 * row])
  }
}

function putUuids(values: Int32Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    for (let word = 0; word < 4; word++) out.setInt32(cells[row] + 4 * word, values[4 * row + word], true)
  }
}

// Values too early for the epoch to be subtracted are kept just above -infinity, where the server refuses them.

function putDates(days: Int32Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    const day = days[row]
    const finite = Math.max(day - EPOCH_DAYS, -DATE_INFINITY)
    out.setInt32(cells[row], day === DATE_INFINITY ? day : day <= -DATE_INFINITY ? -0x8000_0000 : finite)
  }
}

function putTimestamps(halves: Int32Array, out: DataView, cells: Int32Array): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    let low = halves[2 * row] >>> 0
    let high = halves[2 * row + 1]
    if (high === -0x8000_0000 && low <= 1) low = 0
    else if (high !== 0x7fff_ffff || low !== 0xffff_ffff) {
      low -= EPOCH_LOW
      high = Math.max(high - EPOCH_HIGH - (low < 0 ? 1 : 0), -0x7fff_ffff)
    }
    out.setInt32(cells[row], high)
    out.setInt32(cells[row] + 4, low)
  }
}
