import { matchFields, sameType } from '@etl/columns'
import type { Field } from '@etl/plugin-api'
import { Repetition } from '../format.js'
import { flatLeaf, type Node } from './schema-tree.js'

/** A field for each column. One whose type may widen starts from what the run has found so far. */
export function fieldsOf(nodes: readonly Node[], known: readonly Field[]): Field[] {
  const names = uniqueNames(nodes.map(({ name }) => name))
  const fields = nodes.map((node, at) => fieldOf(node, names[at]))
  if (!nodes.some(({ leaf }) => leaf?.wider)) return fields
  return matchFields(known, fields).map((match, at) => {
    const type = flatLeaf(nodes[at])?.wider?.find((wider) => match >= 0 && sameType(wider, known[match].type))
    return type ? { ...fields[at], type } : fields[at]
  })
}

function fieldOf(node: Node, name: string): Field {
  const leaf = flatLeaf(node)
  const required = node.repetition === Repetition.required && { required: true }
  if (!leaf) return { name, type: { kind: 'json' }, ...required }
  const { type, decimal, wider, empty } = leaf
  return {
    name,
    type,
    ...required,
    ...(wider && { inferred: 'values' }),
    ...(empty && { inferred: 'empty' }),
    ...(decimal && type.kind === 'string' && { holds: { kind: 'decimal', ...decimal } }),
  }
}

/** Parquet lets a name repeat. Later ones are numbered, as in `id_2`. */
function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set(names)
  const counts = new Map<string, number>()
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1
    while (count > 1 && taken.has(`${name}_${count}`)) count++
    counts.set(name, count)
    const unique = count > 1 ? `${name}_${count}` : name
    taken.add(unique)
    return unique
  })
}
