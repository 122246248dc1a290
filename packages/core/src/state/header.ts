import { EtlError, type Json, type State } from '@etl/plugin-api'
import type { Parts } from '../build/pipeline.js'
import type { Resolved } from '../config/dispatch.js'
import type { Totals } from '../run/counter.js'

export const STATE_FORMAT = 1

/** What core keeps beside a pipeline's records. */
export type Header = {
  readonly format: number
  /** Hashes of what the positions belong to. */
  readonly source: string
  readonly sink: string
  /** Tells one commit from another. */
  readonly commit: string
  /** What to publish, if a crash came before that. */
  readonly receipts: { readonly sink?: Json; readonly rejects?: Json }
  /** By source table, the columns that were committed as numbers on the strength of their values alone. */
  readonly guessed?: Readonly<Record<string, readonly string[]>>
  /** A full load made its last commit in this run. */
  readonly finishedBy?: string
  /** What a run on many machines has committed so far, for the process that takes it over. */
  readonly totals?: Totals
}

export type Fingerprint = Pick<Header, 'source' | 'sink'>

export async function fingerprintOf({ config, source, sink, secrets }: Parts): Promise<Fingerprint> {
  const { createHash } = await import('node:crypto')
  const hash = ({ component, config: options }: Resolved, identity: Json | undefined): string => {
    const open = Object.entries(options ?? {}).filter(([name]) => !component.secrets?.includes(name))
    const what = identity === undefined ? secrets.hide(JSON.stringify(open)) : JSON.stringify(identity)
    return createHash('sha256')
      .update(`${component.type} ${component.stateVersion ?? 1} ${what}`)
      .digest('hex')
      .slice(0, 32)
  }
  return { source: hash(config.source, source.identity), sink: hash(config.sink, sink.identity) }
}

export function headerOf(state: State | undefined): Header | undefined {
  const header = state?.header as Header | undefined
  if (!header || header.format <= STATE_FORMAT) return header
  throw new EtlError({
    code: 'state.newer_format',
    reason: `the saved state has format ${header.format}, and this version reads up to ${STATE_FORMAT}`,
    hint: 'Upgrade, or forget the state with `etl state clear`.',
  })
}

export function requireSameEnds(state: State | undefined, fingerprint: Fingerprint, pipeline: string): void {
  const header = headerOf(state)
  const changed = (['source', 'sink'] as const).find((end) => header && header[end] !== fingerprint[end])
  if (!changed) return
  throw new EtlError({
    code: 'state.mismatch',
    reason: `the saved positions of "${pipeline}" belong to another ${changed}: its host, database, table, query or path changed`,
    hint: 'Run with --full-refresh to load it all again, forget them with `etl state clear`, or give the pipeline another name.',
  })
}
