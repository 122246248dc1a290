import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, dirname, resolve } from 'node:path'
import { defineConfig, type Options } from 'tsup'
import shared from '../../tsup.config.js'

// The program is bundled with the engine, the default connectors and their small libraries: loading those file by file
// takes longer than a small job does. Whatever package.json lists under `dependencies` stays outside.

const manifestOf = (folder: string) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
const connectors = Object.keys(manifestOf('../default-catalog').dependencies).flatMap((name) =>
  name.startsWith('@etl/connector-') ? name.replace('@etl/connector-', '../../connectors/') : [],
)

/** Worker threads load modules by URL, so each of those needs a file of its own: `csv-reader.js`. */
const workerModules = ['../core', ...connectors].flatMap((folder) =>
  Object.keys(manifestOf(folder).exports)
    .filter((subpath) => subpath !== '.')
    .map((subpath) => [`${basename(folder)}-${basename(subpath)}`, resolve(folder, 'dist', `${subpath}.js`)]),
)

const workerUrls: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'worker-urls',
  setup(build) {
    build.onLoad({ filter: /(connectors.[\w-]+|packages.core).dist.[\w-]+\.js$/ }, async ({ path }) => {
      const prefix = basename(dirname(dirname(path)))
      const source = await readFile(path, 'utf8')
      return { contents: source.replace(/new URL\((["`])(?:\.\/)?(?=.*import\.meta\.url)/g, `new URL($1./${prefix}-`) }
    })
  },
}

export default defineConfig({
  ...shared,
  entry: { ...(shared as Options).entry, catalog: 'src/catalog.ts', ...Object.fromEntries(workerModules) },
  esbuildPlugins: [workerUrls],
  // pg tries this optional binding only when asked to.
  external: ['pg-native'],
  // For the CommonJS libraries in the bundle.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
})
