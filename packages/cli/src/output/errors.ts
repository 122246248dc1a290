import { hidePasswords, type PipelineError, toFailure } from '@etl/core'
import { Exit, exitCodeOf } from '../exit-code.js'
import type { Session } from '../session.js'

export function errorText(error: unknown): string {
  const { message, stack } = Object(error) as Partial<Error>
  return hidePasswords(exitCodeOf(error) === Exit.internal ? `internal error: ${stack ?? error}` : String(message))
}

/** For an error that ends a command before any pipeline has run. */
export function reportError(session: Session, error: unknown): void {
  const message = errorText(error)
  session.terminal.say(message)
  if (!session.flags.json) return
  const { issues } = Object(error) as Partial<PipelineError>
  const counts = { rows_read: 0, rows_written: 0, rows_filtered: 0, rows_rejected: 0, seconds: 0 }
  session.print({ status: 'failed', ...counts, error: { code: toFailure(error).code, message, issues } }, String)
}
