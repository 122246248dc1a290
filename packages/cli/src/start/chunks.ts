// Loads the program's chunks together with the code that V8 compiled for them in earlier runs. Node's own loader would
// take longer than a small job does, on every thread.
import { createRequire } from 'node:module'
import type { Script } from 'node:vm'

// Importing a built-in would load all of its lazy parts.
const require = createRequire(import.meta.url)
const fs: typeof import('node:fs') = require('node:fs')
const vm: typeof import('node:vm') = require('node:vm')
const { crc32 }: typeof import('node:zlib') = require('node:zlib')

/** Beside the program, so that only who can change the one can change the other. */
const CACHE = `${import.meta.dirname}/cache`
/** Eight, as V8 copies code that is not aligned. */
const CHECKSUM_BYTES = 8

interface Chunk {
  readonly script: Script
  readonly exports: object
  readonly cacheFile: string
}

const chunks = new Map<string, Chunk>()

export function load(specifier: string): unknown {
  return specifier.startsWith('./') ? (chunks.get(specifier) ?? evaluate(specifier)).exports : require(specifier)
}

/** A URL may be a user's module, which may await at its top level. */
async function loadLater(specifier: string): Promise<unknown> {
  return /^(?:file|data):/.test(specifier) ? import(specifier) : load(specifier)
}

function evaluate(specifier: string): Chunk {
  const filename = `${import.meta.dirname}/${specifier.slice(2)}`
  // V8 refuses the code of another version or other flags, but not that of another text. A chunk's name has its hash.
  const cacheFile = `${CACHE}/${specifier}.${process.versions.node}`
  const script = new vm.Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData: compiledCodeIn(cacheFile) })
  const chunk = { script, exports: {}, cacheFile }
  chunks.set(specifier, chunk)
  script.runInThisContext()(chunk.exports, load, loadLater, import.meta.url)
  return chunk
}

/** V8 would crash on damaged code, so a checksum stands before it. */
function compiledCodeIn(cacheFile: string): Buffer | undefined {
  try {
    const stored = fs.readFileSync(cacheFile)
    const code = stored.subarray(CHECKSUM_BYTES)
    return stored.readDoubleLE() === crc32(code) ? code : undefined
  } catch {
    return undefined
  }
}

/** A run that needed a new chunk has also compiled more of the others, so all are kept anew. */
export function keepCompiledCode(): void {
  if ([...chunks.values()].every(({ script }) => script.cachedDataRejected === false)) return
  try {
    fs.mkdirSync(CACHE, { recursive: true })
    for (const { script, cacheFile } of chunks.values()) {
      const code = script.createCachedData()
      const stored = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), code])
      stored.writeDoubleLE(crc32(code))
      fs.writeFileSync(cacheFile, stored)
    }
  } catch {
    // Where the folder is read-only, each run compiles for itself.
  }
}
