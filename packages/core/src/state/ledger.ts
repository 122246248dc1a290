import { isNumeric } from '@etl/columns'
import { type Checkpoint, EtlError, type Schema, type State } from '@etl/plugin-api'
import type { Parts } from '../build/pipeline.js'
import { toFailure } from '../failure.js'
import { type Fingerprint, fingerprintOf, type Header, headerOf, requireSameEnds, STATE_FORMAT } from './header.js'
import { SourceRecords } from './records.js'

/** The saved state of a pipeline that resumes, in the target and in the history store. */
export class Ledger {
  private constructor(
    private readonly parts: Parts,
    readonly fingerprint: Fingerprint,
    readonly records: SourceRecords,
    /** The last commit's. */
    readonly header: Header | undefined,
    private reset: boolean,
  ) {}

  /** Finishes what a crash interrupted, fences off older runs, and reads where to go on from. */
  static async recover(parts: Parts, fromScratch: boolean): Promise<Ledger> {
    const { config, sink, rejects, history } = parts
    requireStore(parts)
    const fingerprint = await fingerprintOf(parts)
    const mirrored = await history?.load(config.name, sink.delivery === 'atomic' ? 'header' : undefined)
    if (!fromScratch) requireSameEnds(mirrored, fingerprint, config.name)
    const state = sink.delivery === 'atomic' ? await sink.recover() : mirrored
    if (!fromScratch) requireSameEnds(state, fingerprint, config.name)

    const header = headerOf(state)
    if (header?.commit !== headerOf(mirrored)?.commit) await mirror(parts, state)
    const { sink: receipt, rejects: rejectsReceipt } = header?.sink === fingerprint.sink ? header.receipts : NO_RECEIPTS
    if (sink.delivery === 'staged' && receipt !== undefined) await sink.publish(receipt)
    if (rejectsReceipt !== undefined) await rejects?.publish(rejectsReceipt)

    const isOver = header?.finishedBy !== undefined && (await succeeded(parts, header.finishedBy))
    if (fromScratch || isOver) return new Ledger(parts, fingerprint, new SourceRecords(), undefined, true)
    return new Ledger(parts, fingerprint, new SourceRecords(state?.records), header, false)
  }

  checkpoint(
    notes: Pick<Header, 'commit' | 'receipts' | 'finishedBy' | 'totals'>,
    schemas: Iterable<Schema>,
  ): Checkpoint {
    const guessed = new Map(Object.entries(this.header?.guessed ?? {}))
    for (const { table, fields } of schemas) {
      const names = fields.filter(({ inferred, type }) => inferred && isNumeric(type)).map(({ name }) => name)
      if (names.length > 0) guessed.set(table, [...new Set([...(guessed.get(table) ?? []), ...names])])
    }
    const header: Header = { format: STATE_FORMAT, ...this.fingerprint, ...notes, guessed: Object.fromEntries(guessed) }
    return { header, records: this.records.changed, reset: this.reset }
  }

  /** For a sink that keeps no state of its own, this is the commit. */
  async save(checkpoint: Checkpoint): Promise<void> {
    const { config, sink, history, log } = this.parts
    try {
      await history?.save(config.name, checkpoint)
    } catch (error) {
      if (sink.delivery !== 'atomic') throw error
      log('warn', `the history store missed a commit, which is safe in the target: ${toFailure(error).reason}`)
    }
    this.reset = false
    this.records.commit()
  }
}

const NO_RECEIPTS: Header['receipts'] = {}

export function requireStore({ sink, history }: Parts): void {
  if (history || sink.delivery === 'atomic') return
  throw new EtlError({
    code: 'config.missing_option',
    reason: 'is required, since this pipeline saves positions and its sink cannot keep them',
    place: { path: ['history'] },
    hint: 'Name a store, such as {type: "sql", url: "sqlite:state.db"}, or "memory" to start anew in each process.',
  })
}

async function mirror({ config, history }: Parts, state: State | undefined): Promise<void> {
  await (state ? history?.save(config.name, { ...state, reset: true }) : history?.clear(config.name))
}

async function succeeded({ history }: Parts, id: string): Promise<boolean> {
  return (await history?.runs({ id, limit: 1 }))?.[0]?.status === 'succeeded'
}
