import { ColumnBuilder, DATE_INFINITY, hasOffsets, viewOf } from '@etl/columns'
import { type Batch, type Column, EtlError, type Field, type Split } from '@etl/plugin-api'
import { EPOCH_DAYS, EPOCH_HIGH, EPOCH_LOW } from '../types.js'
import { decodeDecimals, decodeNumericsAsText } from './decode-numeric.js'

const BATCH_ROWS = 4096
const COPY_DATA = 0x64
/** What a binary COPY starts with, where a row has its count of fields: "PG". */
const SIGNATURE = 0x5047
const FILE_HEADER = 19
const TRAILER = -1
const LONG = 96

export interface CopySpec {
  /** How many rows of the table came before. */
  readonly before: number
}

/** Decodes the protocol messages of a binary COPY, a column at a time. */
export function* decode({ bytes, schema, spec }: Split): Iterable<Batch> {
  const view = viewOf(bytes)
  let number = (spec as CopySpec).before
  for (let at = 0; at < bytes.length; ) {
    const starts = new Int32Array(BATCH_ROWS)
    let length = 0
    for (; at < bytes.length && length < BATCH_ROWS; at += 1 + view.getInt32(at + 1)) {
      if (bytes[at] !== COPY_DATA) continue
      const row = at + 5 + (view.getInt16(at + 5) === SIGNATURE ? FILE_HEADER : 0)
      if (view.getInt16(row) !== TRAILER) starts[length++] = row + 2
    }
    if (!length) return
    const cursors = starts.subarray(0, length)
    const cells = new Int32Array(length)
    let { fields } = schema
    const columns = fields.map((field, index) => {
      const column = decodeColumn(field, bytes, view, cursors, cells)
      if (column) return column
      fields = fields.with(index, { name: field.name, type: { kind: 'string' }, native: field.native })
      return decodeNumericsAsText(view, cells, field.type.kind === 'decimal' ? field.type.scale : 0)
    })
    const lines = new Float64Array(length)
    for (let row = 0; row < length; row++) lines[row] = ++number
    const origin = { source: schema.table, unit: 'row', lines } as const
    yield { kind: 'batch', schema: fields === schema.fields ? schema : { ...schema, fields }, length, columns, origin }
  }
}

/** Reads the field at each cursor and moves past it. Returns nothing for decimals among which is a NaN. */
function decodeColumn(
  field: Field,
  bytes: Uint8Array,
  view: DataView,
  cursors: Int32Array,
  cells: Int32Array,
): Column | undefined {
  const { type } = field
  const builder = new ColumnBuilder(type, cells.length)
  const size = findCells(view, cursors, cells, builder.validity)
  if (hasOffsets(type)) builder.reserve(cells.length, size)
  builder.length = cells.length
  switch (type.kind) {
    case 'decimal':
      return decodeDecimals(view, cells, builder, type.scale)
    case 'boolean':
      readBooleans(bytes, cells, builder.bytes)
      break
    case 'int32':
    case 'float32':
    case 'date':
      readWords(view, cells, builder.words, type.kind === 'date' ? EPOCH_DAYS : 0)
      break
    case 'int64':
    case 'float64':
    case 'time':
    case 'timestamp':
      readDoubleWords(view, cells, builder.words)
      if (type.kind === 'timestamp') moveEpoch(builder.words, cells.length, field)
      break
    case 'uuid':
      readUuids(view, cells, builder.words)
      break
    default:
      readBytes(bytes, view, cells, builder)
  }
  return builder.finish()
}

/** Notes where each value starts, or -1 for a null. Returns the bytes in all of them. */
function findCells(view: DataView, cursors: Int32Array, cells: Int32Array, validity: Uint8Array): number {
  let total = 0
  for (let row = 0; row < cells.length; row++) {
    const at = cursors[row] + 4
    const size = view.getInt32(at - 4)
    if (size < 0) {
      cells[row] = -1
      cursors[row] = at
      validity[row >> 3] &= ~(1 << (row & 7))
    } else {
      cells[row] = at
      cursors[row] = at + size
      total += size
    }
  }
  return total
}

function readBooleans(bytes: Uint8Array, cells: Int32Array, bits: Uint8Array): void {
  for (let row = 0; row < cells.length; row++) if (cells[row] >= 0) bits[row >> 3] |= bytes[cells[row]] << (row & 7)
}

function readWords(view: DataView, cells: Int32Array, out: Int32Array, epoch: number): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    const value = view.getInt32(cells[row])
    out[row] = value === DATE_INFINITY || value < -DATE_INFINITY ? value : value + epoch
  }
}

function readDoubleWords(view: DataView, cells: Int32Array, out: Int32Array): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    out[2 * row + 1] = view.getInt32(cells[row])
    out[2 * row] = view.getInt32(cells[row] + 4)
  }
}

function moveEpoch(halves: Int32Array, length: number, { name }: Field): void {
  for (let at = 0; at < 2 * length; at += 2) {
    const high = halves[at + 1]
    // The infinities are the two ends of the range in either epoch.
    if (high === 0x7fff_ffff || high === -0x8000_0000) continue
    if (high >= 0x7fff_fffe - EPOCH_HIGH) {
      throw new EtlError({
        code: 'data.bad_value',
        reason: 'a timestamp lies past the year 294,246',
        place: { column: name },
      })
    }
    const low = (halves[at] >>> 0) + EPOCH_LOW
    halves[at] = low
    halves[at + 1] = high + EPOCH_HIGH + (low > 0xffff_ffff ? 1 : 0)
  }
}

function readUuids(view: DataView, cells: Int32Array, out: Int32Array): void {
  for (let row = 0; row < cells.length; row++) {
    if (cells[row] < 0) continue
    for (let word = 0; word < 4; word++) out[4 * row + word] = view.getInt32(cells[row] + 4 * word, true)
  }
}

function readBytes(bytes: Uint8Array, view: DataView, cells: Int32Array, builder: ColumnBuilder): void {
  const { offsets, bytes: out, view: target } = builder
  const lastWord = bytes.length - 4
  let to = 0
  for (let row = 0; row < cells.length; row++) {
    const from = cells[row]
    const size = from < 0 ? 0 : view.getInt32(from - 4)
    if (size >= LONG || from + size > lastWord) out.set(bytes.subarray(from, from + size), to)
    else for (let done = 0; done < size; done += 4) target.setInt32(to + done, view.getInt32(from + done, true), true)
    to += size
    offsets[row + 1] = to
  }
}
