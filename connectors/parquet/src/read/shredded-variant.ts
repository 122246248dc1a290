// A variant's parts may be moved out of its binary `value` into ordinary columns under `typed_value`.
import { Physical } from '../format.js'
import { corrupt } from './faults.js'
import { type Assembly, type Write, walkerOf, writeList } from './node-walker.js'
import type { Node } from './schema-tree.js'
import { readKeys, writeVariant, writeVariantMembers } from './variant.js'

interface Shredding extends Assembly {
  /** The names that this row's binary values refer to. */
  keys: readonly string[]
}

/** Writes the next value and returns true, or returns false if it is missing. */
type WriteIfAny = () => boolean

const malformed = (): Error => corrupt('a variant is not shredded as the format requires')

export function variantWriter(node: Node, assembly: Assembly): Write {
  const shredding: Shredding = { ...assembly, keys: [] }
  const takeMetadata = bytesTaker(node, 'metadata', assembly)
  const write = pairWriter(node, shredding)
  let known: Uint8Array | undefined
  return () => {
    const metadata = takeMetadata()
    if (!metadata) throw malformed()
    if (!known || Buffer.compare(known, metadata) !== 0) shredding.keys = readKeys(metadata)
    known = metadata
    if (!write()) assembly.out.text('null')
  }
}

function bytesTaker(group: Node, name: string, assembly: Assembly): () => Uint8Array | undefined {
  const node = group.children.find((child) => child.name === name)
  if (!node) return () => undefined
  if (node.leaf?.physical !== Physical.bytes) throw malformed()
  const [cursor] = assembly.cursorsOf(node)
  const { skipIfAbsent } = walkerOf(node, assembly)
  return () => (skipIfAbsent() ? undefined : cursor.takeBytes())
}

/** For a group of `value` and `typed_value`, either of which may be left out. */
function pairWriter(group: Node, shredding: Shredding): WriteIfAny {
  const takeValue = bytesTaker(group, 'value', shredding)
  const typed = group.children.find(({ name }) => name === 'typed_value')
  const walker = typed && walkerOf(typed, shredding)
  const writeTyped = typed && typedWriter(typed, shredding)
  return () => {
    const value = takeValue()
    if (writeTyped && !walker?.skipIfAbsent()) writeTyped(value)
    else if (value) writeVariant(shredding.out, value, shredding.keys)
    else return false
    return true
  }
}

/** The group of an element or a member should be required, but some writers make it optional. */
function itemWriter(group: Node, shredding: Shredding): WriteIfAny {
  const write = pairWriter(group, shredding)
  const { skipIfAbsent } = walkerOf(group, shredding)
  return () => !skipIfAbsent() && write()
}

/** Only an object may have a binary part as well: its other members. */
function typedWriter(typed: Node, shredding: Shredding): (rest?: Uint8Array) => void {
  if (!typed.leaf && typed.shape !== 'list') return objectWriter(typed, shredding)
  const write = typed.leaf ? shredding.presentWriter(typed) : arrayWriter(typed.children[0], shredding)
  return (rest) => {
    if (rest) throw malformed()
    write()
  }
}

function arrayWriter(repeated: Node, shredding: Shredding): Write {
  if (repeated.children.length !== 1) throw malformed()
  const { out } = shredding
  const write = itemWriter(repeated.children[0], shredding)
  const element = (): void => {
    if (!write()) out.text('null')
  }
  const walker = walkerOf(repeated, shredding)
  return () => writeList(out, walker, '[', element, ']')
}

function objectWriter({ children }: Node, shredding: Shredding): (rest?: Uint8Array) => void {
  const { out } = shredding
  const shredded = new Set(children.map(({ name }) => name))
  const members = children.map((child) => ({
    key: `${JSON.stringify(child.name)}:`,
    write: itemWriter(child, shredding),
  }))
  return (rest) => {
    out.text('{')
    const start = out.size
    if (rest) writeVariantMembers(out, rest, shredding.keys, shredded)
    for (const { key, write } of members) {
      const before = out.size
      if (before > start) out.text(',')
      out.text(key)
      if (!write()) out.size = before
    }
    out.text('}')
  }
}
