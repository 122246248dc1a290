import { civilFromDays, daysFromCivil } from './calendar.js'
import { type Lanes, lowestLane, TILE } from './tiles.js'
import type { Values } from './values-to-write.js'
import { belowMillions, millionsOf, QUADS, trimFraction, writeFraction } from './write-digits.js'

const FIRST_DAY = daysFromCivil(0, 1, 1)
const LAST_DAY = daysFromCivil(9999, 12, 31)
const HYPHEN = 0x2d
const COLON = 0x3a
const ZULU = 0x5a

// The text of recent days, by the day's low bits: the day itself, `yyyy`, `-MM-` and `dd`.
const RECENT_DAYS = 4096
const RECENT = new Int32Array(RECENT_DAYS * 4).fill(LAST_DAY + 1)

function writeDate(out: DataView, at: number, days: number): number {
  const slot = (days & (RECENT_DAYS - 1)) * 4
  if (RECENT[slot] !== days) remember(slot, days)
  out.setInt32(at, RECENT[slot + 1], true)
  out.setInt32(at + 4, RECENT[slot + 2], true)
  out.setInt32(at + 8, RECENT[slot + 3], true)
  return at + 10
}

function remember(slot: number, days: number): void {
  const civil = civilFromDays(days)
  RECENT[slot] = days
  RECENT[slot + 1] = QUADS[civil >> 9]
  RECENT[slot + 2] = HYPHEN | (pairOf((civil >> 5) & 15) << 8) | (HYPHEN << 24)
  RECENT[slot + 3] = pairOf(civil & 31)
}

function pairOf(value: number): number {
  return QUADS[value] >> 16
}

function writeClock(out: DataView, at: number, seconds: number, fraction: number, places: number): number {
  const minutes = (seconds / 60) | 0
  const hours = (minutes / 60) | 0
  const minute = pairOf(minutes - hours * 60)
  out.setInt32(at, pairOf(hours) | (COLON << 16) | (minute << 24), true)
  out.setInt32(at + 4, (minute >> 8) | (COLON << 8) | (pairOf(seconds - minutes * 60) << 16), true)
  return fraction === 0 ? at + 8 : trimFraction(out, writeFraction(out, at + 8, fraction, places))
}

export function writeDates({ words: values }: Values, lanes: Lanes): Lanes {
  const { out, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const days = values[row]
    if (days < FIRST_DAY || days > LAST_DAY) left |= 1 << lane
    else ends[lane] = writeDate(out, ends[lane], days)
  }
  return left
}

export function writeTimes({ words: halves }: Values, lanes: Lanes): Lanes {
  const { out, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const seconds = millionsOf(halves[row * 2 + 1], halves[row * 2])
    if (seconds < 0 || seconds > 86_400) left |= 1 << lane
    else ends[lane] = writeClock(out, ends[lane], seconds | 0, belowMillions(halves[row * 2], seconds), 6)
  }
  return left
}

export function writeTimestamps({ words: halves, places, utc, separator }: Values, lanes: Lanes): Lanes {
  const nanos = places === 9
  const { out, bytes, ends, first } = TILE
  let left = 0
  for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
    const lane = lowestLane(rest)
    const row = (first + lane) | 0
    const low = halves[row << 1]
    const high = halves[(row << 1) | 1]
    const millions = millionsOf(high, low)
    const seconds = nanos ? Math.floor(millions / 1000) : millions
    const days = Math.floor(seconds / 86_400)
    // The infinities have the highest and the lowest high word.
    if (days < FIRST_DAY || days > LAST_DAY || (high ^ (high >> 31)) === 0x7fff_ffff) {
      left |= 1 << lane
      continue
    }
    const fraction = belowMillions(low, millions) + (nanos ? (millions - seconds * 1000) * 1e6 : 0)
    const at = writeDate(out, ends[lane], days | 0)
    bytes[at] = separator
    const end = writeClock(out, (at + 1) | 0, (seconds - days * 86_400) | 0, fraction | 0, places)
    bytes[end] = ZULU
    ends[lane] = utc ? end + 1 : end
  }
  return left
}
