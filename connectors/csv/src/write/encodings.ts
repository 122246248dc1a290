import { EtlError } from '@etl/plugin-api'
import { bufferOf } from '../records/dialect.js'

export interface Encoding {
  /** Turns UTF-8 into the file's encoding. */
  convert(bytes: Uint8Array): Uint8Array
  readonly bom: 'needed' | 'allowed' | 'impossible'
}

export async function loadEncoding(label: string): Promise<Encoding> {
  if (/^utf-?8$/i.test(label)) return { convert: (bytes) => bytes, bom: 'allowed' }
  const { normalizeEncoding } = await import('@exodus/bytes/encoding.js')
  const name = normalizeEncoding(label) ?? label
  if (name === 'utf-16le') {
    return { convert: (bytes) => new Uint8Array(Buffer.from(bufferOf(bytes).toString(), 'utf16le')), bom: 'needed' }
  }
  const { createSinglebyteEncoder } = await import('@exodus/bytes/single-byte.js')
  try {
    const encode = createSinglebyteEncoder(name)
    return { convert: (bytes) => encodeExactly(bufferOf(bytes).toString(), encode, name), bom: 'impossible' }
  } catch (cause) {
    const reason = `CSV cannot be written in the encoding ${JSON.stringify(label)}`
    const hint = 'Use utf-8, utf-16le, or a single-byte encoding such as windows-1252.'
    throw new EtlError({ code: 'config.unknown_encoding', reason, place: { path: ['encoding'] }, hint }, { cause })
  }
}

function encodeExactly(text: string, encode: (text: string) => Uint8Array, name: string): Uint8Array {
  const attempt = (part: string): Uint8Array | undefined => {
    try {
      return encode(part)
    } catch {
      return undefined
    }
  }
  const bytes = attempt(text)
  if (bytes) return new Uint8Array(bytes)
  const line = text.split('\n').find((part) => !attempt(part)) ?? ''
  const character = [...line].find((part) => !attempt(part))
  const reason = `${name} has no ${JSON.stringify(character)}, which is in the row ${JSON.stringify(line.slice(0, 80))}`
  throw new EtlError({ code: 'data.bad_encoding', reason, hint: 'Set encoding: utf-8.' })
}
