import type { ByteWriter } from 'hyparquet-writer/src/bytewriter.js'
import { serializeTCompactProtocol, ThriftStruct } from 'hyparquet-writer/src/thrift.js'

type Field = ConstructorParameters<typeof ThriftStruct>[0][number]

/** Takes `[id, type, value]` for each field, which the library writes much faster than an object that it must inspect. */
export function struct(...fields: [id: number, type: number, value: unknown][]): ThriftStruct {
  return new ThriftStruct(fields as Field[])
}

export function appendStruct(out: ByteWriter, value: object): void {
  serializeTCompactProtocol(out, value as Record<`field_${number}`, unknown>)
}
