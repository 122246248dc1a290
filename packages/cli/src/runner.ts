// The program of a server's runs, bundled so that it shares the program's engine and starts as fast.
import '@etl/server/runner'
import { tuneEngine } from './start/tune-engine.js'

// A changed flag voids compiled code, so this waits until the first worker has loaded its own.
process.once('worker', (worker) => worker.once('message', tuneEngine))
