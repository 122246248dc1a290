import type { FormatWriter } from '@etl/plugin-api'
import type { WriterConfig } from './config.js'
import { ChunkEncoder } from './write/column-chunk.js'
import { loadCompressor } from './write/compress.js'
import { frameFile, type RowGroupMeta } from './write/footer.js'

export async function create({ compression }: WriterConfig): Promise<FormatWriter> {
  const compressor = await loadCompressor(compression)
  const encoder = new ChunkEncoder(compressor)
  return {
    extension: '.parquet',
    encode(batches, schema) {
      const meta: RowGroupMeta = {
        rows: batches.reduce((sum, batch) => sum + batch.length, 0),
        chunks: schema.fields.map((field, index) => encoder.add(field.type, batches, index)),
      }
      return { bytes: [encoder.take()], meta }
    },
    frame: (schema) => frameFile(schema, compressor.codec),
  }
}
