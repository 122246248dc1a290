// The edge where a component's plain rows and errors become core's data, for a host that runs components in another
// process. Unlike the index, it loads no zod.
export { toFailure } from './failure.js'
export { requireEmission } from './run/emission.js'
export { paced } from './run/paced.js'
export { RowGatherer } from './run/row-gatherer.js'
export { rowShaper } from './run/row-shaper.js'
