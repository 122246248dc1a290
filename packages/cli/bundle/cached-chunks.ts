import { readFile, writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { transform } from 'esbuild'
import { rollup } from 'rollup'
import type { Options } from 'tsup'

/** Makes the bundle one that `src/start/chunks.ts` loads, with a small module for Node to load in front of each entry. */
export function cachedChunks(entries: readonly string[]): NonNullable<Options['plugins']>[number] {
  const modules = new Map<string, string>()
  return {
    name: 'cached-chunks',
    async renderChunk(source, { path }) {
      const { code, exports } = await asFunction(source)
      const name = basename(path).replace(/-\w+\.cjs$/, '')
      if (entries.includes(name)) modules.set(name, moduleFor(name, basename(path), exports))
      return { code }
    },
    async buildEnd() {
      modules.set('chunks', (await transform(await readFile('src/start/chunks.ts'), { loader: 'ts' })).code)
      for (const [name, text] of modules) await writeFile(`dist/${name}.js`, text, { mode: 0o755 })
    },
  }
}

function moduleFor(name: string, file: string, exports: readonly string[]): string {
  const head = `import * as chunks from './chunks.js'\nconst chunk = chunks.load('./${file}')\n`
  if (name === 'etl') return `#!/usr/bin/env node\n${head}await chunk.start(chunks)\n`
  return head + exports.map((key) => `export ${key === 'default' ? key : `const ${key} =`} chunk.${key}\n`).join('')
}

/** Node 20 can keep the compiled code of a script, but not of an ES module. */
async function asFunction(source: string): Promise<{ code: string; exports: string[] }> {
  const bundle = await rollup({
    input: 'chunk',
    external: (id) => id !== 'chunk',
    makeAbsoluteExternalsRelative: false,
    treeshake: false,
    onLog: () => {},
    plugins: [
      {
        name: 'as-function',
        resolveId: (id) => id,
        load: () => source,
        renderDynamicImport: () => ({ left: 'loadLater(', right: ')' }),
        resolveImportMeta: () => 'programUrl',
      },
    ],
  })
  const { output } = await bundle.generate({ format: 'cjs', exports: 'named', generatedCode: 'es2015' })
  const [{ code, exports }] = output
  return { code: `(function (exports, require, loadLater, programUrl) {${code}\n})`, exports }
}
