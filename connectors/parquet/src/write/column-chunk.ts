import { crc32 } from 'node:zlib'
import type { Batch, DataType } from '@etl/plugin-api'
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js'
import { bitWidth, Encoding, PageType, Physical, Wire } from '../format.js'
import type { Compressor } from './compress.js'
import { Dictionary } from './dictionary.js'
import { appendIndexes, appendLevels } from './hybrid.js'
import { cutPages, type Page } from './pages.js'
import { appendPlain } from './plain.js'
import { type Bounds, boundsOf } from './statistics.js'
import { storageOf } from './storage.js'
import { appendStruct, struct } from './thrift.js'

/** What the footer says of a column chunk, but for its place in the file. */
export interface ChunkMeta {
  readonly size: number
  readonly uncompressedSize: number
  /** The bytes before the first data page. 0: no dictionary. */
  readonly dictionarySize: number
  readonly encoding: number
  readonly nulls: number
  readonly bounds?: Bounds
}

export interface ChunkEncoder {
  /** Encodes one column of the batches, after those added so far. */
  add(type: DataType, batches: readonly Batch[], index: number): ChunkMeta
  /** Hands over all that was added, in a buffer of its own. */
  take(): Uint8Array
}

/** Writes version 1 data pages, PLAIN or with a dictionary, which every reader takes. */
export function createChunkEncoder({ compress }: Compressor): ChunkEncoder {
  const out = new ByteWriter()
  const plain = new ByteWriter()
  const body = new ByteWriter()
  const dictionary = new Dictionary()
  let bytesSaved = 0

  function writePage(type: number, count: number, encoding: number, bytes: Uint8Array): void {
    const packed = compress(bytes)
    const levels = type === PageType.data ? Encoding.rle : undefined
    const details = struct([1, Wire.i32, count], [2, Wire.i32, encoding], [3, Wire.i32, levels], [4, Wire.i32, levels])
    const header = struct(
      [1, Wire.i32, type],
      [2, Wire.i32, bytes.length],
      [3, Wire.i32, packed.length],
      [4, Wire.i32, crc32(packed) | 0],
      [type === PageType.data ? 5 : 7, Wire.struct, details],
    )
    appendStruct(out, header)
    out.appendBytes(packed)
    bytesSaved += bytes.length - packed.length
  }

  /** `appendValues` is told which of the chunk's values, nulls aside, the page starts with. */
  function writeDataPages(
    pages: readonly Page[],
    encoding: number,
    appendValues: (page: Page, first: number, index: number) => void,
  ): void {
    let first = 0
    pages.forEach((page, index) => {
      body.index = 0
      appendLevels(body, page)
      appendValues(page, first, index)
      writePage(PageType.data, page.rows, encoding, body.getBytes())
      first += page.count
    })
  }

  function add(type: DataType, batches: readonly Batch[], index: number): ChunkMeta {
    const { physical, words } = storageOf(type)
    const pages = cutPages(batches, index)
    const count = pages.reduce((sum, page) => sum + page.count, 0)
    const start = out.index
    bytesSaved = plain.index = 0

    let indexed = physical === Physical.bytes && count > 0 && dictionary.buildFromByteArrays(pages, count)
    const ends = [0]
    for (const page of indexed ? [] : pages) {
      appendPlain(plain, type, words, page)
      ends.push(plain.index)
    }
    if (words > 0 && count > 0)
      indexed = dictionary.buildFromWords(new Int32Array(plain.buffer, 0, count * words), words)

    const values = (indexed ? dictionary.entries : plain).getBytes()
    const encoding = indexed ? Encoding.plainDictionary : Encoding.plain
    if (indexed) writePage(PageType.dictionary, dictionary.size, encoding, values)
    const dictionarySize = out.index - start
    const width = bitWidth(dictionary.size - 1) || 1
    writeDataPages(pages, encoding, (page, first, at) => {
      if (indexed) appendIndexes(body, dictionary.indexes.subarray(first, first + page.count), width)
      else body.appendBytes(values.subarray(ends[at], ends[at + 1]))
    })

    return {
      size: out.index - start,
      uncompressedSize: out.index - start + bytesSaved,
      dictionarySize,
      encoding,
      nulls: pages.reduce((sum, page) => sum + page.rows, 0) - count,
      bounds: count > 0 ? boundsOf(type, words, values, indexed ? dictionary.size : count) : undefined,
    }
  }

  function take(): Uint8Array {
    const bytes = out.getBytes().slice()
    out.index = 0
    return bytes
  }

  return { add, take }
}
