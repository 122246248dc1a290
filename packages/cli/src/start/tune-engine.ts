// Each thread of a large run compiles the same loops and holds its data outside a small heap. These spare Node 20 some
// compiling and most of its full collections: about 8% of such a run. Other versions were not measured.
const FLAGS = [
  '--heap-growing-percent=300',
  '--no-turbo-loop-peeling',
  '--no-concurrent-osr',
  '--no-lazy-feedback-allocation',
  '--always-sparkplug',
]

/** A changed flag voids compiled code, so this waits until the first worker has loaded its own, and calls `before` then. */
export function tuneEngineForLargeRuns(before?: () => void): void {
  if (!process.versions.node.startsWith('20.')) return
  process.once('worker', (worker) =>
    worker.once('message', async () => {
      before?.()
      const { setFlagsFromString } = await import('node:v8')
      for (const flag of FLAGS) setFlagsFromString(flag)
    }),
  )
}
