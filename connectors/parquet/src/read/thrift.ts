import { deserializeTCompactProtocol, readVarInt } from 'hyparquet/src/thrift.js'
import { Wire } from '../format.js'
import { corrupt } from './faults.js'

export interface Cursor {
  readonly view: DataView
  offset: number
}

/** Fields by their ids in parquet.thrift, as `field_1` and so on. */
export type Struct = ReturnType<typeof deserializeTCompactProtocol>

const MAX_DEPTH = 16

/** The library allocates each list at its claimed length, so a struct is first walked to see that it is all there. */
export function readStruct(cursor: Cursor): Struct {
  skipValue({ view: cursor.view, offset: cursor.offset }, Wire.struct)
  return deserializeTCompactProtocol(cursor)
}

/** Throws a `RangeError` if the bytes end first. */
export function skipValue(cursor: Cursor, type: number, depth = 0): void {
  const { view } = cursor
  if (depth > MAX_DEPTH) throw corrupt('its metadata nests too deeply')
  switch (type) {
    case Wire.true:
    case Wire.false:
      return
    case Wire.byte:
    case Wire.double:
      cursor.offset += type === Wire.byte ? 1 : 8
      view.getUint8(cursor.offset - 1)
      return
    case Wire.i16:
    case Wire.i32:
    case Wire.i64:
      for (let size = 1; view.getUint8(cursor.offset++) > 0x7f; size++) {
        if (size === 10) throw corrupt('its metadata holds an endless number')
      }
      return
    case Wire.binary: {
      const length = readVarInt(cursor) >>> 0
      cursor.offset += length
      view.getUint8(cursor.offset - 1)
      return
    }
    case Wire.list: {
      const [length, element] = readListHeader(cursor)
      for (let i = 0; i < length; i++) skipValue(cursor, element <= Wire.false ? Wire.byte : element, depth + 1)
      return
    }
    case Wire.struct:
      for (let head = view.getUint8(cursor.offset++); head & 0x0f; head = view.getUint8(cursor.offset++)) {
        if (head < 0x10) skipValue(cursor, Wire.i16)
        skipValue(cursor, head & 0x0f, depth + 1)
      }
      return
    default:
      throw corrupt('its metadata cannot be read')
  }
}

export function readListHeader(cursor: Cursor): [length: number, element: number] {
  const head = cursor.view.getUint8(cursor.offset++)
  return [head >> 4 === 15 ? readVarInt(cursor) >>> 0 : head >> 4, head & 0x0f]
}

/** A count, size or offset from the metadata. */
export function natural(value: unknown, what: string): number {
  const number = typeof value === 'bigint' ? Number(value) : value
  if (typeof number === 'number' && Number.isSafeInteger(number) && number >= 0) return number
  throw corrupt(`its metadata has no valid ${what}`)
}
