import { ColumnBuilder, getValue, isValid, type TextColumn } from '@etl/columns'
import type { Check } from '@etl/connector-sql/dialect'

const MINUS = 0x2d
const POINT = 0x2e
const ZERO = 0x30
const HEADER = 8
const NEGATIVE = 0x4000
const SPECIAL_SIGNS = new Map(Object.entries({ nan: 0xc000, inf: 0xd000, '-inf': 0xf000 }))
const MOST_WHOLE_DIGITS = 131_072
const MOST_SCALE = 16_383
const NUMERAL = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,5}))?$/

/** Where the point is in text such as `-12.50`, or its end if it has none. -1 for any other text. */
function findPoint(text: Uint8Array, start: number, end: number): number {
  const first = text[start] === MINUS ? start + 1 : start
  let point = end
  for (let at = first; at < end; at++) {
    if (text[at] === POINT && point === end && at > first) point = at
    else if ((text[at] - ZERO) >>> 0 > 9) return -1
  }
  return first < end ? point : -1
}

/** Any other way to write a number: as plain digits, or as the sign that stands for NaN or an infinity. */
function respell(column: TextColumn, row: number): Buffer | number | undefined {
  const text = String(getValue({ kind: 'string' }, column, row))
    .trim()
    .toLowerCase()
  const [, sign, whole, fraction, exponent = '0'] = NUMERAL.exec(text) ?? []
  if (whole === undefined) return SPECIAL_SIGNS.get(text.replace(/^\+|inity$/g, ''))
  const point = whole.length + Number(exponent)
  const digits = '0'.repeat(Math.max(1 - point, 0)) + (whole + fraction).padEnd(point, '0')
  return Buffer.from(
    `${sign === '-' ? '-' : ''}${digits.slice(0, Math.max(point, 1))}.${digits.slice(Math.max(point, 1))}`,
  )
}

/** Refuses text that is no number, or that has more digits after the point than the column keeps. */
export function checkNumerals(scale: number | undefined, declared: string): Check {
  const fits = (text: Uint8Array, start: number, end: number, point: number): boolean => {
    if (point - start > MOST_WHOLE_DIGITS || end - point - 1 > MOST_SCALE) return false
    if (scale === undefined) return true
    for (let at = Math.max(start, scale < 0 ? point + scale : point + 1 + scale); at < end; at++)
      if (text[at] > ZERO) return false
    return true
  }
  return (column, length, refuse) => {
    const { values, offsets } = column as TextColumn
    for (let row = 0; row < length; row++) {
      if (!isValid(column, row)) continue
      const point = findPoint(values, offsets[row], offsets[row + 1])
      if (point >= 0 && fits(values, offsets[row], offsets[row + 1], point)) continue
      const other = point < 0 ? respell(column as TextColumn, row) : undefined
      if (typeof other === 'number' || (other && fits(other, 0, other.length, other.indexOf(POINT)))) continue
      const text = JSON.stringify(String(getValue({ kind: 'string' }, column, row)).slice(0, 80))
      refuse(row, { code: 'data.bad_value', reason: `${text} does not fit ${declared}` })
    }
  }
}

/** Turns checked text into the binary form of numeric: base-10,000 digits, aligned at the point. */
export function encodeNumerals(column: TextColumn, length: number): TextColumn {
  const { values, offsets } = column
  const builder = new ColumnBuilder({ kind: 'binary' }, length)
  builder.reserve(length, ((offsets[length] - offsets[0]) >> 1) + length * (HEADER + 4))
  for (let row = 0; row < length; row++) {
    let at = builder.offsets[row]
    if (isValid(column, row)) {
      const point = findPoint(values, offsets[row], offsets[row + 1])
      const other = point < 0 ? respell(column, row) : undefined
      builder.reserve(
        1,
        HEADER + 4 + (typeof other === 'object' ? other.length : (offsets[row + 1] - offsets[row]) >> 1),
      )
      if (other === undefined) at = putNumeral(builder.view, at, values, offsets[row], offsets[row + 1], point)
      else if (typeof other === 'object')
        at = putNumeral(builder.view, at, other, 0, other.length, other.indexOf(POINT))
      else {
        builder.view.setUint16(at + 4, other)
        at += HEADER
      }
    }
    builder.offsets[++builder.length] = at
  }
  return { ...(builder.finish() as TextColumn), validity: column.validity }
}

function putNumeral(out: DataView, head: number, text: Uint8Array, start: number, end: number, point: number): number {
  const first = text[start] === MINUS ? start + 1 : start
  let at = head + HEADER
  let digit = 0
  let missing = (point - first) % 4 || 4
  for (let from = first; from < end; from++) {
    if (from === point) continue
    digit = digit * 10 + text[from] - ZERO
    if (--missing > 0) continue
    out.setUint16(at, digit)
    at += 2
    digit = 0
    missing = 4
  }
  if (missing < 4) {
    for (; missing > 0; missing--) digit *= 10
    out.setUint16(at, digit)
    at += 2
  }
  out.setUint16(head, (at - head - HEADER) >> 1)
  out.setInt16(head + 2, ((point - first + 3) >> 2) - 1)
  out.setUint16(head + 4, first > start ? NEGATIVE : 0)
  out.setUint16(head + 6, Math.max(end - point - 1, 0))
  return at
}
