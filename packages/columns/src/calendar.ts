// The proleptic Gregorian calendar, with 1 BC as year 0. Years are counted from March here, so a leap day comes last.

/** The `date` that stands for infinity. Its negation, and anything below, is -infinity. */
export const DATE_INFINITY = 0x7fff_ffff
/** The `timestamp` that stands for infinity. Its negation, and anything below, is -infinity. */
export const TIMESTAMP_INFINITY = 0x7fff_ffff_ffff_ffffn

const DAYS_PER_ERA = 146_097
const DAYS_BEFORE_1970 = 719_468

/** Days since 1970-01-01. Months and days count from 1. */
export function daysFromCivil(year: number, month: number, day: number): number {
  const marchYear = month <= 2 ? year - 1 : year
  const era = Math.floor(marchYear / 400)
  const yearOfEra = marchYear - era * 400
  const dayOfYear = (((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0) + day - 1
  const dayOfEra = yearOfEra * 365 + (yearOfEra >> 2) - ((yearOfEra / 100) | 0) + dayOfYear
  return era * DAYS_PER_ERA + dayOfEra - DAYS_BEFORE_1970
}

/** The date as one number, `year * 512 + month * 32 + day`, so that nothing is allocated. */
export function civilFromDays(days: number): number {
  const era = Math.floor((days + DAYS_BEFORE_1970) / DAYS_PER_ERA)
  const dayOfEra = (days + DAYS_BEFORE_1970 - era * DAYS_PER_ERA) | 0
  const leapDays = ((dayOfEra / 1460) | 0) - ((dayOfEra / 36_524) | 0) + ((dayOfEra / 146_096) | 0)
  const yearOfEra = ((dayOfEra - leapDays) / 365) | 0
  const dayOfYear = dayOfEra - (365 * yearOfEra + (yearOfEra >> 2) - ((yearOfEra / 100) | 0))
  const fromMarch = ((5 * dayOfYear + 2) / 153) | 0
  const day = dayOfYear - (((153 * fromMarch + 2) / 5) | 0) + 1
  const month = fromMarch < 10 ? fromMarch + 3 : fromMarch - 9
  return (yearOfEra + era * 400 + (month <= 2 ? 1 : 0)) * 512 + month * 32 + day
}

export function daysInMonth(year: number, month: number): number {
  if (month !== 2) return 30 + ((month + (month >> 3)) & 1)
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28
}
