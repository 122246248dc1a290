import { isFloat, sameType } from '@etl/columns'
import type { Batch, DataType } from '@etl/plugin-api'
import { Encoding, PageType, Physical } from '../format.js'
import { findSource, type SourceChunk, type StoredPage } from '../provenance.js'
import { storageOf } from './storage.js'

/** Longer bounds would swell the footer. */
const LONGEST_BOUND = 256

/** The chunk that these rows were read from, if its pages are just what this writer could have made of them. */
export function reusableChunk(
  type: DataType,
  batches: readonly Batch[],
  index: number,
  codec: number,
): SourceChunk | undefined {
  const chunk = findSource(batches, index)
  if (!chunk || chunk.codec !== codec || !sameType(chunk.type, type)) return undefined
  const { physical } = storageOf(type)
  const storedAlike = chunk.physical === physical && (physical !== Physical.fixed || chunk.width === 16)
  return storedAlike && chunk.pages.every(isOrdinary) ? chunk : undefined
}

/** The bounds that came with the chunk, unless they must be found anew. */
export function reusableBounds({ type, bounds }: SourceChunk): SourceChunk['bounds'] {
  return bounds && !isFloat(type) && Math.max(bounds.min.length, bounds.max.length) <= LONGEST_BOUND
    ? bounds
    : undefined
}

function isOrdinary({ type, encoding, levels }: StoredPage, at: number): boolean {
  if (type === PageType.dictionary) return at === 0
  const known =
    encoding === Encoding.plain || encoding === Encoding.plainDictionary || encoding === Encoding.rleDictionary
  return type === PageType.data && known && levels === Encoding.rle
}
