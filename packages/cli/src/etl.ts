import { main } from './main.js'
import { tuneEngine } from './start/tune-engine.js'

export async function start({ keepCompiledCode }: typeof import('./start/chunks.js')): Promise<void> {
  process.once('exit', keepCompiledCode)
  // A changed flag voids compiled code, so a large run waits with that until its first worker has loaded its own.
  process.once('worker', (worker) =>
    worker.once('message', () => {
      process.off('exit', keepCompiledCode)
      keepCompiledCode()
      tuneEngine()
    }),
  )
  process.exitCode = await main(process.argv)
  // A plugin may have left a timer or socket open. Output is flushed first.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()))
}
