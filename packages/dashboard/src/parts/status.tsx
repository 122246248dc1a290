import type { VNode } from 'preact'
import type { Run } from '../data/shapes.js'
import { capitalized } from '../wording.js'

const TONES: Readonly<Record<string, string>> = {
  succeeded: 'good',
  enabled: 'good',
  live: 'good',
  running: 'busy',
  queued: 'wary',
  restarting: 'wary',
  reconnecting: 'wary',
  failed: 'bad',
  broken: 'bad',
}

export function toneOf(status: string): string {
  return TONES[status] ?? 'plain'
}

export function Status({ of }: { of: string }): VNode {
  return <span class={`status ${toneOf(of)}`}>{capitalized(of)}</span>
}

/** With a bar, when the source knows its size. */
export function RunStatus({ run: { status, fraction } }: { run: Run }): VNode {
  return (
    <span class="inline">
      <Status of={status} />
      {status === 'running' && fraction !== undefined && <progress value={fraction} aria-label="Progress" />}
    </span>
  )
}
