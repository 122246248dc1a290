import { EtlError, type Failure, type Place } from '@etl/plugin-api'

/** Well above real use. Input past one of them is refused before anything is allocated for it. */
export const LIMITS = {
  /** A page, compressed or not, and the footer. */
  pageBytes: 256 << 20,
  /** One column of one batch, once decoded. */
  batchBytes: 512 << 20,
  /** The values of a nested column, in one page or one batch. */
  nestedValues: 1 << 26,
  nesting: 100,
  columns: 50_000,
} as const

export function corrupt(reason: string, code = 'data.corrupt_file'): EtlError {
  return new EtlError({ code, reason, hint: 'The Parquet file is damaged: copy or export it again.' })
}

export function unsupported(what: string): EtlError {
  const hint = 'Export the file again without it.'
  return new EtlError({ code: 'data.unsupported', reason: `${what} is not supported`, hint })
}

export function tooLarge(what: string, limit: number, unit = ''): EtlError {
  const most = unit === 'bytes' ? `${limit >> 20} MB` : `${limit} ${unit}`.trim()
  return new EtlError({ code: 'data.too_large', reason: `${what} is past the limit of ${most}` })
}

/** Runs a step that only decodes, and names the place of its failure. There, any error without a code means bad bytes. */
export function decoding<T>(place: Place, step: () => T): T {
  try {
    return step()
  } catch (error) {
    const { reason, message } = error as EtlError
    throw placed(reason ? (error as EtlError) : corrupt(`its bytes cannot be decoded (${message})`), place)
  }
}

export function placed({ code, reason, hint }: Failure, place: Place): EtlError {
  return new EtlError({ code, reason, hint, place })
}
