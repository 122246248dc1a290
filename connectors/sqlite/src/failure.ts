import { EtlError } from '@etl/plugin-api'

/** SQLite's result code, such as `SQLITE_BUSY`, or nothing for an error that is not its own. */
export function resultCode(error: unknown): string {
  const { code } = error as { code?: unknown }
  return typeof code === 'string' && code.startsWith('SQLITE_') ? code : ''
}

export function isBusy(error: unknown): boolean {
  return /^SQLITE_(?:BUSY|PROTOCOL)/.test(resultCode(error))
}

export function translate(error: unknown, path: string): unknown {
  const result = resultCode(error)
  if (!result) return error
  const failure = { reason: (error as Error).message, place: { source: path } }
  const options = { cause: error }
  if (isBusy(error)) {
    const hint = 'Another program is using it. In WAL mode, readers and a writer do not block each other.'
    return new EtlError({ ...failure, code: 'sql.busy', hint, retryable: true }, options)
  }
  if (result.startsWith('SQLITE_CONSTRAINT')) return new EtlError({ ...failure, code: 'sql.row_refused' }, options)
  const unreadable = /^SQLITE_(?:CANTOPEN|NOTADB|CORRUPT)/.test(result)
  return new EtlError({ ...failure, code: unreadable ? 'sql.cannot_open' : 'sql.failed' }, options)
}
