import { EtlError, type InputFile } from '@etl/plugin-api'

/** Gives at least `length` bytes from `offset` on, and more if they are at hand. They must not be changed. */
export type Fetch = (offset: number, length: number) => Uint8Array | Promise<Uint8Array>

export function fetchFromMemory(bytes: Uint8Array): Fetch {
  return (offset) => bytes.subarray(offset)
}

export function fetchFromFile(file: InputFile): Fetch {
  return (offset, length) => fill(file, new Uint8Array(length), offset)
}

export async function fill(file: InputFile, target: Uint8Array, offset: number): Promise<Uint8Array> {
  if ((await file.read(target, offset)) === target.length) return target
  const place = { source: file.path }
  throw new EtlError({ code: 'data.corrupt_file', reason: 'the file ends before its stated size', place })
}
