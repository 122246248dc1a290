import type { VNode } from 'preact'
import type { Graph, Run } from '../data/shapes.js'
import { count } from '../wording.js'
import { type GraphNode, layOut } from './graph-layout.js'

const WIDTH = 168
const HEIGHT = 84
const GAP = 44
const LANE_GAP = 20
const MIDDLE = HEIGHT / 2
const ABOVE_FLOW = HEIGHT / 4

const left = ({ column }: GraphNode): number => column * (WIDTH + GAP)
const top = ({ lane }: GraphNode): number => lane * (HEIGHT + LANE_GAP)
const keyOf = ({ column, lane }: GraphNode): string => `${column} ${lane}`

/** Bends once, in the gap that ends at `bendEnd`, and keeps to the two nodes' lanes otherwise. */
function line(from: GraphNode, to: GraphNode, bendEnd: number, height: number): string {
  const [start, end, middle] = [top(from) + height, top(to) + height, bendEnd - GAP / 2]
  return `M${left(from) + WIDTH} ${start}H${bendEnd - GAP}C${middle} ${start} ${middle} ${end} ${bendEnd - 6} ${end}H${left(to) - 1}`
}

const arrowhead = (to: GraphNode, height: number): string => `M${left(to) - 6} ${top(to) + height - 4}l5 4l-5 4`

/** Rows enter the sink from each table's lane, and any other node along its own. */
function flows(to: GraphNode): string {
  const bendEnd = (from: GraphNode): number => (to.role === 'Sink' ? left(to) : left(from) + WIDTH + GAP)
  return to.parents.map((from) => line(from, to, bendEnd(from), MIDDLE) + arrowhead(to, MIDDLE)).join('')
}

function Waits({ to }: { to: GraphNode }): VNode {
  return (
    <g class="waits">
      <path d={to.awaited.map((from) => line(from, to, left(to), ABOVE_FLOW)).join('')} stroke-dasharray="3 5" />
      <path d={arrowhead(to, ABOVE_FLOW)} />
    </g>
  )
}

function verbOf({ role }: GraphNode): string {
  return role === 'Source' ? 'read' : role === 'Sink' ? 'written' : 'out'
}

export function PipelineGraph({ graph, run }: { graph: Graph; run?: Run }): VNode {
  const nodes = layOut(graph, run)
  const waiting = nodes.filter(({ awaited }) => awaited.length > 0)
  const size = { width: Math.max(...nodes.map(left)) + WIDTH, height: Math.max(...nodes.map(top)) + HEIGHT }
  return (
    <div class="scrolls">
      <div class="graph" style={{ width: `${size.width}px`, height: `${size.height}px` }}>
        <svg {...size} aria-hidden="true">
          <path d={nodes.map(flows).join('')} />
          {waiting.map((node) => (
            <Waits key={keyOf(node)} to={node} />
          ))}
        </svg>
        <ol>
          {nodes.map((node) => (
            <li
              key={keyOf(node)}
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
      {waiting.length > 0 && (
        <p class="legend muted">A dashed line is a depends_on: the table that it leaves loads first.</p>
      )}
    </div>
  )
}
