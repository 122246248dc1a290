import type { Registry } from './registry.js'

/** Reading and writing a format are separate capabilities. */
export interface FormatRegistry {
  readonly types: readonly string[]
  canRead(type: string): boolean
  canWrite(type: string): boolean
}

export function createFormatRegistry(readers: Registry, writers: Registry): FormatRegistry {
  return {
    types: [...new Set([...readers.types, ...writers.types])],
    canRead: (type) => readers.get(type) !== undefined,
    canWrite: (type) => writers.get(type) !== undefined,
  }
}
