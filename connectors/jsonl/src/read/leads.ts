/**
 * The bytes between one value and the next, such as `,"name":`. Records tend to repeat the order and spacing of the
 * one before, so each lead remembers its successor, and most keys cost one comparison.
 */
export interface Lead {
  /** Where it was first seen. */
  readonly start: number
  readonly length: number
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
    opening: { start: 0, length: 0, lines: 0, column: -1, next: undefined, sibling: undefined },
  }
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
