// One file into another through the SDK: node sdk.js THREADS INPUT OUTPUT
import { runPipeline } from '@etl/core'
import { defaultCatalog } from '@etl/default-catalog'

const [threads, input, output] = process.argv.slice(2)
const pipeline = { source: { type: 'file', path: input }, sink: { type: 'file', path: output } } as const
await runPipeline(defaultCatalog, pipeline, { threads: Number(threads) })
