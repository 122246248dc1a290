import { readFileSync } from 'node:fs'
import { defineConfig } from 'tsup'

// Every `dist/NAME.js` that a package names in `exports` or `bin` is built from `src/NAME.ts`.
const { exports, bin } = JSON.parse(readFileSync('package.json', 'utf8'))
const names = [...JSON.stringify([exports, bin]).matchAll(/dist\/([\w-]+)\.js/g)].map((match) => match[1])

export default defineConfig({
  entry: Object.fromEntries(names.map((name) => [name, `src/${name}.ts`])),
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  plugins: [
    {
      // Bundling turns a top-level `const` into a `var`, which V8 then loads anew on each turn of a hot loop.
      name: 'keep-constants',
      renderChunk: (code) => ({ code: code.replace(/^var (?=[A-Z][A-Z\d_]+ = )/gm, 'const ') }),
    },
  ],
})
