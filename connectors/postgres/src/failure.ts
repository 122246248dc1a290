import { EtlError, type Place } from '@etl/plugin-api'
import type { DatabaseError } from 'pg'

/** Connection faults and shutdowns, by SQLSTATE. A protocol violation (08P01) would only repeat. */
const LOST = /^(?:080|57P0[1235]|25P03)/
/** Serialization failures, deadlocks, too many connections, and locks that were not granted in time. */
const PASSING = /^(?:40001|40P01|53300|55P03)/
/** A full disk, a timeout or a fault of the server's own. COPY names the line that it had reached for these too. */
const NOT_THE_ROW = /^(?:08|25|40|53|57|58|XX)/
const NETWORK = /^(?:ECONN\w+|EPIPE|ETIMEDOUT|E(?:HOST|NET)UNREACH|EAI_AGAIN)$/
const DROPPED = /^Connection terminated|not queryable|^timeout expired/
const DUPLICATE_KEY = '23505'
const UPSERT_HINT = 'With mode upsert and that key, the later row would replace the earlier.'

export function isServerError(error: unknown): error is DatabaseError {
  return error instanceof Error && 'severity' in error
}

function isUnreachable({ code = '', syscall, message }: NodeJS.ErrnoException): boolean {
  // A server that is down has no Unix socket.
  return NETWORK.test(code) || DROPPED.test(message) || (code === 'ENOENT' && syscall === 'connect')
}

/** `place` is where the row came from, if the error is about one. */
export function translate(error: unknown, server: string, place?: Place): unknown {
  if (!(error instanceof Error) || 'reason' in error || error.name === 'AbortError') return error
  const code = String((error as NodeJS.ErrnoException).code)
  const base = { reason: error.message || code, place: { source: server } }
  if (isServerError(error) ? LOST.test(code) : isUnreachable(error)) {
    const reason = base.reason.includes('not queryable') ? 'the connection was lost' : base.reason
    return new EtlError({ ...base, reason, code: 'sql.connection_lost', retryable: true })
  }
  if (!isServerError(error)) return new EtlError({ ...base, code: 'sql.cannot_open' })
  const reason = error.detail ? `${error.message}: ${error.detail.slice(0, 500)}` : error.message
  const failure = { ...base, reason, hint: error.hint ?? (code === DUPLICATE_KEY ? UPSERT_HINT : undefined) }
  if (PASSING.test(code)) return new EtlError({ ...failure, code: 'sql.busy', retryable: true })
  if (/^(?:28|3D)/.test(code)) return new EtlError({ ...failure, code: 'sql.cannot_open' })
  if (place ? NOT_THE_ROW.test(code) : !/^23/.test(code)) return new EtlError({ ...failure, code: 'sql.failed' })
  return new EtlError({ ...failure, code: 'sql.row_refused', place: place ?? { source: error.table ?? server } })
}
