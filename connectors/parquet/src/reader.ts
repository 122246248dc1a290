import type { FormatReader } from '@etl/plugin-api'

export function create(): FormatReader {
  throw new Error('The Parquet reader is not built yet')
}
