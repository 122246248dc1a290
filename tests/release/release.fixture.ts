import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

export const root = fileURLToPath(new URL('../..', import.meta.url))
export const tool = (name) => join(root, 'node_modules/.bin', name)
export const manifestOf = (folder, base = root) => JSON.parse(readFileSync(join(base, folder, 'package.json'), 'utf8'))

export const published = ['packages', 'connectors']
  .flatMap((top) => readdirSync(join(root, top)).map((name) => `${top}/${name}`))
  .filter((folder) => !manifestOf(folder).private)

// A run started by npm would otherwise pass this project's settings on.
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)))

/** Runs a program, and returns all that it printed. */
export function run([program, ...args], cwd, env = {}) {
  return promisify(execFile)(program, args, { cwd, env: { ...inherited, ...env }, maxBuffer: 2 ** 26 }).then(
    ({ stdout, stderr }) => stdout + stderr,
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  )
}
