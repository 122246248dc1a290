import type { Cells } from '@etl/columns'
import type { DataType } from '@etl/plugin-api'
import { isDigit } from '../syntax.js'

const DATE: DataType = { kind: 'date' }
const WALL_CLOCK: DataType = { kind: 'timestamp', unit: 'us', utc: false }
const INSTANT: DataType = { kind: 'timestamp', unit: 'us', utc: true }

/** The date or timestamp type in whose own printed form every cell is, going by shape. Parsing checks the digits. */
export function momentType({ bytes, bounds, first, stride, length }: Cells): DataType | undefined {
  let found: DataType | undefined
  for (let row = 0, at = first; row < length; row++, at += stride) {
    if (bounds[at] < 0) continue
    const type = shapeOf(bytes, bounds[at], bounds[at + 1])
    if (!type || (found && type !== found)) return undefined
    found = type
  }
  return found
}

function shapeOf(bytes: Uint8Array, p: number, end: number): DataType | undefined {
  if (end - p < 10 || bytes[p + 4] !== 0x2d || bytes[p + 7] !== 0x2d || !isDigit(bytes[p])) return undefined
  if (end - p === 10) return isDigit(bytes[p + 9]) ? DATE : undefined
  const utc = bytes[end - 1] === 0x5a
  const size = end - p - (utc ? 1 : 0)
  if (size < 19 || size === 20 || size > 26 || bytes[p + 10] !== 0x54) return undefined
  if (bytes[p + 13] !== 0x3a || bytes[p + 16] !== 0x3a || !isDigit(bytes[p + 18])) return undefined
  // 24:00 and a leap second would print as the moment after them.
  if ((bytes[p + 11] === 0x32 && bytes[p + 12] > 0x33) || bytes[p + 17] > 0x35) return undefined
  if (size > 19 && (bytes[p + 19] !== 0x2e || bytes[p + size - 1] === 0x30)) return undefined
  for (let at = p + 20; at < p + size; at++) if (!isDigit(bytes[at])) return undefined
  return utc ? INSTANT : WALL_CLOCK
}
