import * as z from 'zod'

export const readerConfig = z.strictObject({})

export const writerConfig = z.strictObject({
  compression: z
    .enum(['snappy', 'gzip', 'zstd', 'none'])
    .default('snappy')
    .describe('How pages are compressed. `snappy` is the fastest; `zstd` and `gzip` make smaller files.'),
})

export type WriterConfig = z.output<typeof writerConfig>
