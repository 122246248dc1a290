import type { Path } from '../failure.js'
import type { Settings } from './settings.js'
import type { Validation } from './validation.js'

/** Only a pipeline with a schedule or a time zone pays for loading the cron parser. */
export async function checkSchedule({ schedule = [], timezone }: Settings, validation: Validation): Promise<void> {
  if (schedule.length === 0 && timezone === undefined) return
  const { Cron } = await import('croner')
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone })
  } catch {
    const hint = 'Use an IANA name, such as Europe/Berlin.'
    validation.report(['timezone'], 'invalid_option', `unknown time zone ${JSON.stringify(timezone)}`, hint)
  }
  for (const [index, pattern] of [schedule].flat().entries()) {
    const path: Path = Array.isArray(schedule) ? ['schedule', index] : ['schedule']
    const refuse = (reason: string): undefined =>
      validation.report(path, 'invalid_option', `${JSON.stringify(pattern)} ${reason}`, 'Write it as "*/5 * * * *".')
    try {
      // Croner would take a date and time for a single run.
      if (pattern.includes(':')) refuse('is not a cron pattern')
      else if (!new Cron(pattern).nextRun()) refuse('never comes')
    } catch (error) {
      refuse(`is not a cron pattern: ${(error as Error).message.replace(/^Cron\w+: /, '')}`)
    }
  }
}
