import { order, seeded } from './shapes.js'

const PAGE_ROWS = 1000

/** Fresh row objects from a pool of values, so that making up data is not what is timed. */
export async function* orderPages(count: number): AsyncGenerator<Record<string, unknown>[]> {
  const random = seeded(1)
  const pool = Array.from({ length: 20_000 }, (_, id) => order(id, random))
  for (let first = 0; first < count; first += PAGE_ROWS) {
    yield Array.from({ length: PAGE_ROWS }, (_, index) => {
      // Not a spread, whose speed differs twofold from one process to the next.
      const { customer_id, email, country, status, quantity, amount, weight, is_gift, order_date, created_at, note } =
        pool[(first + index) % pool.length]
      return {
        id: first + index,
        customer_id,
        email,
        country,
        status,
        quantity,
        amount,
        weight,
        is_gift,
        order_date,
        created_at,
        note,
      }
    })
  }
}
