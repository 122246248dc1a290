import type { DataType } from '@etl/plugin-api'

export const MAX_PRECISION = 38

const SPELLINGS: readonly (readonly [DataType, string])[] = [
  [{ kind: 'boolean' }, 'boolean bool'],
  [{ kind: 'int32' }, 'int32 int4 smallint'],
  [{ kind: 'int64' }, 'int64 int int8 integer bigint long'],
  [{ kind: 'float32' }, 'float32 float4'],
  [{ kind: 'float64' }, 'float64 float float8 double real number'],
  [{ kind: 'string' }, 'string str text varchar utf8'],
  [{ kind: 'binary' }, 'binary bytes blob bytea'],
  [{ kind: 'json' }, 'json jsonb'],
  [{ kind: 'uuid' }, 'uuid'],
  [{ kind: 'date' }, 'date'],
  [{ kind: 'time' }, 'time'],
  [{ kind: 'timestamp', unit: 'us', utc: false }, 'timestamp datetime'],
  [{ kind: 'timestamp', unit: 'us', utc: true }, 'timestamptz'],
  [{ kind: 'timestamp', unit: 'ns', utc: false }, 'timestamp_ns'],
  [{ kind: 'timestamp', unit: 'ns', utc: true }, 'timestamptz_ns'],
]

/** Reads a type's name as a user writes it: `int64`, `decimal(12,2)`, `timestamptz`, or a usual alias. */
export function parseType(text: string): DataType | undefined {
  const name = text.trim().toLowerCase()
  const decimal = /^(?:decimal|numeric) *\( *(\d+) *(?:, *(\d+) *)?\)$/.exec(name)
  if (!decimal) return SPELLINGS.find(([, names]) => names.split(' ').includes(name))?.[0]
  const precision = Number(decimal[1])
  const scale = Number(decimal[2] ?? 0)
  const possible = precision >= 1 && precision <= MAX_PRECISION && scale <= precision
  return possible ? { kind: 'decimal', precision, scale } : undefined
}

export function typeName(type: DataType): string {
  if (type.kind === 'decimal') return `decimal(${type.precision},${type.scale})`
  if (type.kind === 'timestamp') return `timestamp${type.utc ? 'tz' : ''}${type.unit === 'ns' ? '_ns' : ''}`
  return type.kind
}

export function sameType(a: DataType, b: DataType): boolean {
  if (a.kind === 'decimal' && b.kind === 'decimal') return a.precision === b.precision && a.scale === b.scale
  if (a.kind === 'timestamp' && b.kind === 'timestamp') return a.unit === b.unit && a.utc === b.utc
  return a.kind === b.kind
}

/** The bytes that one value takes. 0 for booleans, which are bits, and for the types that have offsets. */
export function widthOf(type: DataType): number {
  switch (type.kind) {
    case 'int32':
    case 'float32':
    case 'date':
      return 4
    case 'int64':
    case 'float64':
    case 'time':
    case 'timestamp':
      return 8
    case 'decimal':
    case 'uuid':
      return 16
    default:
      return 0
  }
}

export function hasOffsets({ kind }: DataType): boolean {
  return kind === 'string' || kind === 'json' || kind === 'binary'
}

export function isFloat({ kind }: DataType): boolean {
  return kind === 'float64' || kind === 'float32'
}

export function isInteger({ kind }: DataType): boolean {
  return kind === 'int64' || kind === 'int32'
}

export function isNumeric(type: DataType): boolean {
  return isInteger(type) || isFloat(type) || type.kind === 'decimal'
}

/** The digits after the point of a decimal, and 0 for anything else. */
export function scaleOf(type: DataType): number {
  return type.kind === 'decimal' ? type.scale : 0
}

/** The most digits before the point that an integer or decimal type holds. */
export function wholeDigitsOf(type: DataType): number {
  if (type.kind === 'decimal') return type.precision - type.scale
  return type.kind === 'int32' ? 10 : 19
}

/** The type that holds the values of both. In the end, that is `string`. */
export function widenType(a: DataType, b: DataType): DataType {
  if (sameType(a, b)) return a
  return widenNumbers(a, b) ?? widenMoments(a, b) ?? widenMoments(b, a) ?? { kind: 'string' }
}

function widenNumbers(a: DataType, b: DataType): DataType | undefined {
  if (!isNumeric(a) || !isNumeric(b)) return undefined
  if (isInteger(a) && isInteger(b)) return { kind: 'int64' }
  if (a.kind !== 'decimal' && b.kind !== 'decimal') return { kind: 'float64' }
  if (isFloat(a) || isFloat(b)) return undefined
  const scale = Math.max(scaleOf(a), scaleOf(b))
  const precision = Math.max(wholeDigitsOf(a), wholeDigitsOf(b)) + scale
  return precision <= MAX_PRECISION ? { kind: 'decimal', precision, scale } : undefined
}

// An instant never joins a reading without a zone: that would make one up.
function widenMoments(narrow: DataType, wide: DataType): DataType | undefined {
  if (wide.kind !== 'timestamp') return undefined
  if (narrow.kind === 'date') return wide.utc ? undefined : wide
  return narrow.kind === 'timestamp' && narrow.utc === wide.utc && wide.unit === 'ns' ? wide : undefined
}
