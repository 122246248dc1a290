import type { ByteWriter } from 'hyparquet-writer/src/bytewriter.js'
import { serializeTCompactProtocol, ThriftStruct } from 'hyparquet-writer/src/thrift.js'

type Field = ConstructorParameters<typeof ThriftStruct>[0][number]

/** The compact protocol's types. A boolean's type is its value. */
export const Wire = { true: 1, false: 2, i32: 5, i64: 6, binary: 8, list: 9, struct: 12 } as const

/** Takes `[id, type, value]` for each field, which the library writes much faster than an object that it must inspect. */
export function struct(...fields: [id: number, type: number, value: unknown][]): ThriftStruct {
  return new ThriftStruct(fields as Field[])
}

export function appendStruct(out: ByteWriter, value: object): void {
  serializeTCompactProtocol(out, value as Record<`field_${number}`, unknown>)
}
