import type { FormatReader, Split } from '@etl/plugin-api'
import { decodeGroup, type GroupPlan } from './read/decode-group.js'
import { fetchFromMemory } from './read/fetch.js'
import { readFile } from './read/read-file.js'

export function create(): FormatReader {
  return {
    seeks: true,
    read: readFile,
    decode: ({ bytes, schema, spec }: Split) => decodeGroup(spec as GroupPlan, schema, fetchFromMemory(bytes)),
  }
}
