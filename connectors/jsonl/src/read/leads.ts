/**
 * The bytes between one value and the next, such as `,"name":`. Records tend to repeat the order and spacing of the
 * one before, so each lead remembers its successor, and most keys cost one comparison.
 */
export interface Lead {
  /** Where it was first seen. */
  readonly start: number
  readonly length: number
  /** Its first and last eight bytes as floats, or four as integers if it is shorter. */
  readonly head: number
  readonly tail: number
  readonly lines: number
  readonly column: number
  next: Lead | undefined
  /** Another lead with the same hash. */
  readonly sibling: Lead | undefined
}

/** The keys of one split. */
export interface Keys {
  readonly names: string[]
  readonly columns: Map<string, number>
  readonly leads: Map<number, Lead>
  /** Stands before every record. Only its successors begin with a brace. */
  readonly opening: Lead
}

export function createKeys(names: readonly string[]): Keys {
  return {
    names: [...names],
    columns: new Map(names.map((name, column) => [name, column])),
    leads: new Map(),
    opening: {
      start: 0,
      length: 0,
      head: Number.NaN,
      tail: Number.NaN,
      lines: 0,
      column: -1,
      next: undefined,
      sibling: undefined,
    },
  }
}

export function createLead(
  view: DataView,
  start: number,
  end: number,
  lines: number,
  column: number,
  sibling: Lead | undefined,
): Lead {
  const length = end - start
  const head = length < 8 ? view.getInt32(start, true) : view.getFloat64(start, true)
  const tail = length < 8 ? view.getInt32(end - 4, true) : view.getFloat64(end - 8, true)
  return { start, length, head, tail, lines, column, next: undefined, sibling }
}

/** As `leadIsAt`, eight bytes at a time. Bytes that read as NaN never match, and go the slower way. */
export function leadRepeats(view: DataView, lead: Lead, p: number): boolean {
  const { length } = lead
  if (length < 8) return view.getInt32(p, true) === lead.head && view.getInt32(p + length - 4, true) === lead.tail
  if (view.getFloat64(p, true) !== lead.head) return false
  for (let at = 8; at < length - 8; at += 8) {
    if (view.getFloat64(p + at, true) !== view.getFloat64(lead.start + at, true)) return false
  }
  return view.getFloat64(p + length - 8, true) === lead.tail
}

/** A lead is four bytes at least, and holds no zero, so this stops by the end of the input. */
export function leadIsAt(view: DataView, { start, length }: Lead, p: number): boolean {
  const last = length - 4
  for (let at = 0; at < last; at += 4) {
    if (view.getInt32(p + at, true) !== view.getInt32(start + at, true)) return false
  }
  return view.getInt32(p + last, true) === view.getInt32(start + last, true)
}

export function hashLead(view: DataView, start: number, end: number): number {
  let hash = view.getInt32(end - 4, true)
  for (let p = start; p < end - 4; p += 4) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) ^ view.getInt32(p, true)
  // Small enough for the engine to keep as an integer.
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 2
}
