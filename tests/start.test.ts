import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { program, workspace } from './etl.fixture.js'

/** A copy of the program that has never run. */
function freshProgram() {
  const space = workspace({ 'package.json': { type: 'module' }, 'in.csv': 'id,name\n1,Ada\n' })
  cpSync(dirname(program), space.path('dist'), { recursive: true, filter: (path) => !path.endsWith('cache') })
  symlinkSync(join(program, '../../node_modules'), space.path('node_modules'))
  const copy = () => {
    const args = ['dist/etl.js', 'copy', 'in.csv', '-', '--to-format', 'jsonl']
    expect(spawnSync(process.execPath, args, { cwd: space.dir, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: '{"id":1,"name":"Ada"}\n',
    })
  }
  const cached = () => readdirSync(space.path('dist/cache')).map((name) => space.path(`dist/cache/${name}`))
  return { space, copy, cached }
}

test('the second run starts from the code that the first compiled', () => {
  const { copy, cached } = freshProgram()
  const times = () => cached().map((path) => statSync(path).mtimeMs)
  copy()
  const first = times()
  expect(first.length).toBeGreaterThan(10)
  copy()
  expect(times()).toEqual(first)
})

test('damaged compiled code is not run, and is replaced', () => {
  const { copy, cached } = freshProgram()
  copy()
  const damaged = cached().map((path, at) => {
    const bytes = at % 2 ? readFileSync(path).fill(0xff, 64) : readFileSync(path).subarray(0, at)
    writeFileSync(path, bytes)
    return bytes
  })
  copy()
  expect(cached().filter((path, at) => readFileSync(path).equals(damaged[at]))).toEqual([])
})

test('the program runs where it cannot keep compiled code', () => {
  const { space, copy } = freshProgram()
  space.write('dist/cache', 'not a folder')
  copy()
  expect(space.read('dist/cache')).toBe('not a folder')
})
