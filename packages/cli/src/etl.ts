#!/usr/bin/env node
import { main } from './main.js'
import { tuneEngineForLargeRuns } from './tune-engine.js'

tuneEngineForLargeRuns()
process.exitCode = await main(process.argv)
// A plugin may have left a timer or socket open. Output is flushed first.
process.stdout.write('', () => process.stderr.write('', () => process.exit()))
