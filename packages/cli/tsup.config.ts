import { defineConfig, type Options } from 'tsup'
import shared from '../../tsup.config.js'
import { cachedChunks } from './bundle/cached-chunks.js'
import { workerModules, workerUrls } from './bundle/worker-modules.js'

// The program is bundled with the engine, the default connectors and their small libraries: loading those file by file
// takes longer than a small job does. Whatever package.json lists under `dependencies` stays outside.

const entry = { etl: 'src/etl.ts', catalog: 'src/catalog.ts', runner: 'src/runner.ts', ...workerModules }

export default defineConfig({
  ...shared,
  entry,
  outExtension: () => ({ js: '.cjs' }),
  esbuildOptions: (options) => Object.assign(options, { entryNames: '[name]-[hash]' }),
  esbuildPlugins: [workerUrls],
  plugins: [...((shared as Options).plugins ?? []), cachedChunks(Object.keys(entry))],
  noExternal: ['@etl/server/runner'],
  // pg tries this optional binding only when asked to.
  external: ['pg-native'],
})
