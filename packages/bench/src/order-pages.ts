import { order, seeded } from './shapes.js'

const PAGE_ROWS = 1000

/** Fresh row objects from a pool of values, so that making up data is not what is timed. */
export async function* orderPages(count: number): AsyncGenerator<Record<string, unknown>[]> {
  const random = seeded(1)
  const pool = Array.from({ length: 20_000 }, (_, id) => order(id, random))
  for (let first = 0; first < count; first += PAGE_ROWS) {
    yield Array.from({ length: PAGE_ROWS }, (_, index) => ({
      ...pool[(first + index) % pool.length],
      id: first + index,
    }))
  }
}
