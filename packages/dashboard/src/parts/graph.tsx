import type { VNode } from 'preact'
import type { Graph, Run } from '../data/shapes.js'
import { count } from '../wording.js'
import { type GraphNode, layOut } from './graph-layout.js'

const WIDTH = 176
const HEIGHT = 84
const GAP = 44
const LANE_GAP = 20

const left = ({ column }: GraphNode): number => column * (WIDTH + GAP)
const top = ({ lane }: GraphNode): number => lane * (HEIGHT + LANE_GAP)

/** Runs along the parent's lane, and bends in the last gap. */
function edge(from: GraphNode, to: GraphNode): string {
  const [start, end] = [top(from) + HEIGHT / 2, top(to) + HEIGHT / 2]
  const [x, bend] = [left(to), left(to) - GAP / 2]
  return `M${left(from) + WIDTH} ${start}H${x - GAP}C${bend} ${start} ${bend} ${end} ${x - 6} ${end}h5m-5 -4l5 4l-5 4`
}

function verbOf({ role }: GraphNode): string {
  return role === 'Source' ? 'read' : role === 'Sink' ? 'written' : 'out'
}

export function PipelineGraph({ graph, run }: { graph: Graph; run?: Run }): VNode {
  const nodes = layOut(graph, run)
  const size = { width: Math.max(...nodes.map(left)) + WIDTH, height: Math.max(...nodes.map(top)) + HEIGHT }
  return (
    <div class="scrolls">
      <div class="graph" style={{ width: `${size.width}px`, height: `${size.height}px` }}>
        <svg {...size} aria-hidden="true">
          <path d={nodes.flatMap((node) => node.parents.map((parent) => edge(parent, node))).join('')} />
        </svg>
        <ol>
          {nodes.map((node) => (
            <li
              key={`${node.column} ${node.lane}`}
              style={{ left: `${left(node)}px`, top: `${top(node)}px`, width: `${WIDTH}px`, height: `${HEIGHT}px` }}
            >
              <small title={node.role}>{node.role}</small>
              <code title={node.type}>{node.type}</code>
              {node.rows !== undefined && (
                <span title={node.rowsIn === undefined ? undefined : `${count(node.rowsIn)} in`}>
                  <b>{count(node.rows)}</b> {verbOf(node)}
                </span>
              )}
            </li>
          ))}
        </ol>
      </div>
    </div>
  )
}
