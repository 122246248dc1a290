import { viewOf } from '@etl/columns'
import { EtlError } from '@etl/plugin-api'
import { putVarint, type Records, varintSize } from './records.js'

// A table in SQLite's file format (sqlite.org/fileformat.html): a root, its leaves, then overflow pages.
export const PAGE_SIZE = 65_536
/** The root's page number. Page 1 holds the file's header and schema. */
export const ROOT_PAGE = 2
/** All stay below the page at 1 GiB, which SQLite keeps for its locks. */
export const MOST_PAGES = 16_384
const MOST_LEAVES = 5900
const LEAF = 13
const INTERIOR = 5
const LEAF_HEADER = 8
const INTERIOR_HEADER = 12
const MOST_LOCAL = PAGE_SIZE - 35
const LEAST_LOCAL = Math.floor(((PAGE_SIZE - 12) * 32) / 255) - 23
const OVERFLOW_ROOM = PAGE_SIZE - 4

/** How much of a record stays in its leaf. */
function localSize(size: number): number {
  if (size <= MOST_LOCAL) return size
  const local = LEAST_LOCAL + ((size - LEAST_LOCAL) % OVERFLOW_ROOM)
  return local <= MOST_LOCAL ? local : LEAST_LOCAL
}

function cellSize(size: number, rowid: number): number {
  return varintSize(size) + varintSize(rowid) + (size <= MOST_LOCAL ? size : localSize(size) + 4)
}

interface Plan {
  /** The last rowid of each leaf. */
  readonly leaves: readonly number[]
  readonly overflowPages: number
  /** The bytes of the records that overflow. Each is first written whole, after the pages. */
  readonly spare: number
}

function planPages(batches: readonly Records[]): Plan {
  const leaves: number[] = []
  let room = PAGE_SIZE - LEAF_HEADER
  let rowid = 0
  let overflowPages = 0
  let spare = 0
  for (const { sizes } of batches) {
    for (let row = 0; row < sizes.length; row++) {
      const size = sizes[row]
      const needed = cellSize(size, ++rowid) + 2
      if (needed > room) {
        leaves.push(rowid - 1)
        room = PAGE_SIZE - LEAF_HEADER
      }
      room -= needed
      if (size <= MOST_LOCAL) continue
      overflowPages += Math.ceil((size - localSize(size)) / OVERFLOW_ROOM)
      spare += size
    }
  }
  leaves.push(rowid)
  if (leaves.length > MOST_LEAVES || ROOT_PAGE + leaves.length + overflowPages > MOST_PAGES) {
    const hint = 'Send fewer rows at a time.'
    throw new EtlError({ code: 'data.too_large', reason: 'one batch for SQLite takes more than 350 MB', hint })
  }
  return { leaves, overflowPages, spare }
}

/** The pages of a table that holds these records under the rowids from 1, starting with its root. */
export function buildPages(batches: readonly Records[]): Uint8Array {
  const { leaves, overflowPages, spare } = planPages(batches)
  const firstLeaf = leaves.length > 1 ? 1 : 0
  let nextOverflow = firstLeaf + leaves.length
  const end = (nextOverflow + overflowPages) * PAGE_SIZE
  const out = new Uint8Array(end + spare)
  const view = viewOf(out)
  if (firstLeaf) putRoot(out, leaves)

  let leaf = -1
  let rowid = 0
  let page = 0
  let pointer = 0
  let top = 0
  let spareAt = end
  for (const records of batches) {
    const { sizes } = records
    const starts = new Int32Array(records.length)
    const long: { from: number; to: number; size: number }[] = []
    for (let row = 0; row < records.length; row++) {
      if (leaf < 0 || rowid === leaves[leaf]) {
        page = (firstLeaf + ++leaf) * PAGE_SIZE
        out[page] = LEAF
        view.setUint16(page + 3, leaves[leaf] - rowid)
        pointer = page + LEAF_HEADER
        top = page + PAGE_SIZE
      }
      const size = sizes[row]
      top -= cellSize(size, ++rowid)
      view.setUint16(pointer, top - page)
      view.setUint16(page + 5, top - page)
      pointer += 2
      starts[row] = putVarint(out, putVarint(out, top, size), rowid)
      if (size <= MOST_LOCAL) continue
      long.push({ from: spareAt, to: starts[row], size })
      starts[row] = spareAt
      spareAt += size
    }
    records.write(out, starts)
    for (const { from, to, size } of long) nextOverflow = scatter(out, from, to, size, nextOverflow)
  }
  return out.subarray(0, end)
}

/** Moves a long record to its leaf and a chain of overflow pages. Returns the next free page. */
function scatter(out: Uint8Array, from: number, to: number, size: number, firstFree: number): number {
  const local = localSize(size)
  out.copyWithin(to, from, from + local)
  let link = to + local
  let free = firstFree
  for (let done = local; done < size; done += OVERFLOW_ROOM) {
    viewOf(out).setUint32(link, ROOT_PAGE + free)
    link = free++ * PAGE_SIZE
    out.copyWithin(link + 4, from + done, from + Math.min(size, done + OVERFLOW_ROOM))
  }
  return free
}

function putRoot(out: Uint8Array, leaves: readonly number[]): void {
  const view = viewOf(out)
  let top = PAGE_SIZE
  for (const [leaf, lastRowid] of leaves.slice(0, -1).entries()) {
    top -= 4 + varintSize(lastRowid)
    view.setUint16(INTERIOR_HEADER + 2 * leaf, top)
    view.setUint32(top, ROOT_PAGE + 1 + leaf)
    putVarint(out, top + 4, lastRowid)
  }
  out[0] = INTERIOR
  view.setUint16(3, leaves.length - 1)
  view.setUint16(5, top)
  view.setUint32(8, ROOT_PAGE + leaves.length)
}
