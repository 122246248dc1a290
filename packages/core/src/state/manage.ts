import type { Json, SourceRecord, State } from '@etl/plugin-api'
import type { Parts } from '../build/pipeline.js'
import { fingerprintOf } from './header.js'

export interface StateReport {
  readonly records: readonly SourceRecord[]
  readonly keptIn: 'target' | 'history'
  /** What the source adds, such as a slot's lag. */
  readonly source?: Readonly<Record<string, Json>>
}

export async function readState({ config, sink, history }: Parts): Promise<State | undefined> {
  return sink.delivery === 'atomic' ? sink.readState() : history?.load(config.name)
}

export async function describeState(parts: Parts): Promise<StateReport> {
  return {
    records: (await readState(parts))?.records ?? [],
    keptIn: parts.sink.delivery === 'atomic' ? 'target' : 'history',
    source: await parts.source.describeState?.((await fingerprintOf(parts)).sink),
  }
}

export async function clearState(parts: Parts): Promise<void> {
  const claim = await parts.history?.claim(parts.config.name)
  try {
    await parts.source.clearState?.((await fingerprintOf(parts)).sink)
    await forgetPositions(parts)
  } finally {
    await claim?.close()
  }
}

export async function forgetPositions({ config, sink, history }: Parts): Promise<void> {
  await history?.clear(config.name)
  if (sink.delivery === 'atomic') await sink.clearState()
}
