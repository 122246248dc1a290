// The bundled catalog as a module of its own, for the processes that carry out a server's runs.
import { tuneEngine } from './start/tune-engine.js'

export { defaultCatalog as default } from '@etl/default-catalog'

// As in the program: not before the first worker has loaded its compiled code.
process.once('worker', (worker) => worker.once('message', tuneEngine))
