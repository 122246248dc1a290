import { EtlError } from '@etl/plugin-api'

type Cause = 'not_found' | 'bad_spec' | 'invalid' | 'too_large' | 'conflict' | 'in_use' | 'unavailable'

/** Why a plugin cannot be installed, enabled or removed. */
export function refusal(cause: Cause, reason: string, hint?: string): EtlError {
  return new EtlError({ code: `plugin.${cause}`, reason, hint })
}
