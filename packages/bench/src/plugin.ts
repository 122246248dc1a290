// A community plugin with a row-based source.
import { orderPages } from './order-pages.js'

const orders = { kind: 'source', type: 'orders', create: () => ({ read: () => orderPages(5_000_000) }) }

export default { name: 'etl-orders', version: '1.0.0', components: [orders] }
