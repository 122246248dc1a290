import { type Emission, EtlError, type ReadRequest, type Schema } from '@etl/plugin-api'
import { Feed } from '../feed.js'
import { formatLsn, type Relation, statusMessage } from './protocol.js'
import type { Session } from './session.js'
import { Sorter } from './sorter.js'

/** Two full pieces of the feed reach it. */
const SPLIT_BYTES = 1_900_000
const COMMIT_BYTES = 256 << 20
/** After a quiet spell, changes wait only this long for company. */
const GATHER_MS = 50
/** How often the slot moves on while only other tables change, and the longest that a backlog holds a commit back. */
const IDLE_MS = 5000
const STATUS_MS = 1000
/** A live server answers within its `wal_sender_timeout`. */
const SILENCE_MS = 180_000

/** What the stream needs to know of the tables. */
export interface Subject {
  /** Nothing for a table that is not followed. */
  schemaOf(relation: Relation): Promise<Schema | undefined>
  /** Yields what covers the changes up to `lsn`, all of which have been yielded. */
  mark(lsn: bigint, isLast: boolean): AsyncIterable<Emission>
}

/** A slot's changes, in whole transactions, many to a commit. */
export class Stream {
  private readonly feed: Feed
  private readonly sorter: Sorter
  private readonly heartbeat: NodeJS.Timeout
  /** The last position that was yielded. */
  private marked: bigint
  private markedAt = 0
  private changesMarkedAt = Number.NEGATIVE_INFINITY
  private pendingSince?: number

  constructor(
    link: Session,
    slot: string,
    private committed: bigint,
    private readonly intervalMs: number,
  ) {
    const options = `proto_version '1', publication_names '"${slot}"'`
    this.feed = new Feed(link, `START_REPLICATION SLOT "${slot}" LOGICAL ${formatLsn(committed)} (${options})`)
    this.sorter = new Sorter(committed)
    this.marked = committed
    // On a timer, since the sink may keep the reader waiting for longer than the server would.
    this.heartbeat = setInterval(() => this.report(true), STATUS_MS).unref()
  }

  /** With a `goal`, it ends once it has come that far. */
  async *read(subject: Subject, { commitEvery = Infinity }: ReadRequest, goal?: bigint): AsyncIterable<Emission> {
    const { sorter } = this
    const isOver = (): boolean => goal !== undefined && sorter.lsn >= goal
    for (let silence = 0; ; ) {
      if (sorter.isDrained) {
        const patience = sorter.changes > 0 || goal !== undefined ? GATHER_MS / 2 : STATUS_MS
        const piece = (await this.feed.next(patience))?.bytes
        silence = piece?.length ? 0 : silence + patience
        if (!piece || silence > SILENCE_MS) {
          throw new EtlError({ code: 'sql.connection_lost', reason: 'the stream of changes ended', retryable: true })
        }
        // A server that is passing over other tables' log says how far it has come only when asked.
        if (goal !== undefined && piece.length === 0) this.report(true)
        if (piece.length === 0) sorter.lag = 0n
        sorter.load(piece)
      }
      const isDue = this.isDue()
      const stops = (): boolean => isDue || sorter.changes >= commitEvery || isOver()
      const relation = sorter.advance(stops)
      const schema = relation && (await subject.schemaOf(relation))
      if (schema) yield* sorter.describe(relation.oid, schema)
      if (sorter.held >= SPLIT_BYTES) yield* sorter.take()
      // A server that is shutting down waits until all that it sent is confirmed.
      const isAwaited = sorter.isAsked && sorter.lsn > this.marked
      if (sorter.isAsked) this.report(false)
      if (sorter.inTransaction || !(stops() || isAwaited)) continue

      yield* sorter.take()
      const isLast = isOver()
      this.noteMark()
      yield* subject.mark(sorter.lsn, isLast)
      if (isLast) return
    }
  }

  /** Lets the server forget the log up to here. Returns whether that was the last position yielded. */
  acknowledge(lsn: bigint): boolean {
    this.committed = lsn
    this.report(false)
    return lsn === this.marked
  }

  close(): Promise<void> {
    clearInterval(this.heartbeat)
    return this.feed.leave()
  }

  private isDue(): boolean {
    const { sorter } = this
    const now = performance.now()
    if (sorter.changes === 0) return sorter.lsn > this.marked && now - this.markedAt >= IDLE_MS
    this.pendingSince ??= now
    // While the target or the stream is behind, more commits would only put it further behind.
    const behindMs = this.committed < this.marked ? IDLE_MS : Number(sorter.lag / 1000n) / 2
    const wait = Math.max(this.intervalMs, Math.min(behindMs, IDLE_MS))
    const isRipe = now - this.pendingSince >= Math.min(GATHER_MS, wait) && now - this.changesMarkedAt >= wait
    return isRipe || sorter.bytes >= COMMIT_BYTES
  }

  private noteMark(): void {
    const { sorter } = this
    this.marked = sorter.lsn
    this.markedAt = performance.now()
    if (sorter.changes > 0) this.changesMarkedAt = this.markedAt
    this.pendingSince = undefined
    sorter.changes = 0
    sorter.bytes = 0
  }

  private report(wantsReply: boolean): void {
    this.sorter.isAsked = false
    this.feed.send(statusMessage(this.sorter.lsn, this.committed, wantsReply))
  }
}
