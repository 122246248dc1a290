import { main } from './main.js'
import { tuneEngineForLargeRuns } from './start/tune-engine.js'

export async function start({ keepCompiledCode }: typeof import('./start/chunks.js')): Promise<void> {
  process.once('exit', keepCompiledCode)
  tuneEngineForLargeRuns(() => {
    process.off('exit', keepCompiledCode)
    keepCompiledCode()
  })
  process.exitCode = await main(process.argv)
  // A plugin may have left a timer or socket open. Output is flushed first.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()))
}
