import type { Graph, Run } from '../data/shapes.js'

export interface GraphNode {
  readonly role: string
  readonly type: string
  readonly parents: readonly GraphNode[]
  /** The tables that it `depends_on`, by their last nodes. No rows flow from them. */
  readonly awaited: readonly GraphNode[]
  readonly column: number
  readonly lane: number
  /** The rows that left it, or for the sink were written. */
  readonly rows?: number
  readonly rowsIn?: number
}

const SOURCE = 'source'

/** False once the pipeline's processors have been edited, or when the run ended before it had any. */
export function describes(run: Run, { steps }: Graph): boolean {
  const shapeOf = (all: Graph['steps'] | Run['steps']): string =>
    JSON.stringify(all.map(({ type, from, to }) => [type, from, to]))
  return shapeOf(run.steps) === shapeOf(steps)
}

/** Each node stands one column after what it reads or depends on. The first to read a node stays in its lane. */
export function layOut(graph: Graph, run?: Run): GraphNode[] {
  const source: GraphNode = {
    role: 'Source',
    type: graph.source,
    parents: [],
    awaited: [],
    column: 0,
    lane: 0,
    rows: run?.rows_read,
  }
  const nodes = [source]
  const ends = new Map([[SOURCE, source]])
  let lanes = 1
  for (const [at, { type, from, to, depends_on }] of graph.steps.entries()) {
    const parent = ends.get(from) ?? source
    const lane = nodes.some(({ parents }) => parents.includes(parent)) ? lanes++ : parent.lane
    const role = to === SOURCE ? 'Processor' : `Table ${to}`
    const { rows_in: rowsIn, rows_out: rows } = run?.steps[at] ?? {}
    const awaited = depends_on.flatMap((table) => ends.get(table) ?? []).filter((other) => other !== parent)
    const column = Math.max(...[parent, ...awaited].map((other) => other.column)) + 1
    const node = { role, type, parents: [parent], awaited, column, lane, rows, rowsIn }
    nodes.push(node)
    ends.set(to, node)
  }

  // Once processors produce tables, only those reach the sink.
  if (ends.size > 1) ends.delete(SOURCE)
  const column = Math.max(...nodes.map((node) => node.column)) + 1
  const parents = [...ends.values()]
  return [...nodes, { role: 'Sink', type: graph.sink, parents, awaited: [], column, lane: 0, rows: run?.rows_written }]
}
