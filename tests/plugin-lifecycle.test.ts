import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { workspace } from './etl.fixture.js'
import {
  gated,
  install,
  packagesIn,
  pipeline,
  pluginFiles,
  pluginTarball,
  processesIn,
  source,
  tarball,
} from './plugin.fixture.js'
import { eventually, serve, TOKEN } from './server.fixture.js'

const list = async (work) => JSON.parse((await work.ok(['plugins', 'list', '--json'])).stdout).plugins

/** An npm registry on loopback that holds these packages, each given as its files. */
async function registry(...packages) {
  const tarballs = packages.map((files) =>
    tarball(Object.fromEntries(Object.entries(files).map(([path, text]) => [`package/${path}`, text]))),
  )
  const server = createServer((asked, response) => {
    const name = decodeURIComponent(asked.url.slice(1))
    if (name.endsWith('.tgz')) return response.end(tarballs[Number.parseInt(name, 10)])
    const versions = packages.flatMap((files, index) => {
      const manifest = JSON.parse(files['package.json'])
      const integrity = `sha512-${createHash('sha512').update(tarballs[index]).digest('base64')}`
      return manifest.name === name
        ? [[manifest.version, { ...manifest, dist: { tarball: `${url}/${index}.tgz`, integrity } }]]
        : []
    })
    response.writeHead(versions.length ? 200 : 404, { 'content-type': 'application/json' })
    response.end(
      JSON.stringify({ name, versions: Object.fromEntries(versions), 'dist-tags': { latest: versions.at(-1)?.[0] } }),
    )
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close())
  const url = `http://127.0.0.1:${server.address().port}`
  return url
}

const library = (version, manifest = {}) => ({
  'package.json': JSON.stringify({ name: 'shared-library', version, main: 'index.js', ...manifest }),
  'index.js': `module.exports = '${version}'`,
})
const usingLibrary = (name, range, rest = {}) => ({
  name,
  head: "import library from 'shared-library'",
  components: source(name, 'yield [{ library }]'),
  manifest: { dependencies: { 'shared-library': range }, devDependencies: { 'not-published': '1' } },
  ...rest,
})

test('a plugin is installed, enabled, disabled, enabled again and uninstalled from the command line', async () => {
  const work = workspace({ 'p.json': pipeline(), 'demo.tgz': pluginTarball() })
  const refused = { code: 3, stderr: expect.stringContaining('etl plugins enable demo') }
  expect((await work.ok(['plugins', 'install', 'demo.tgz'])).stdout).toContain('demo@1.0.0 is installed')
  expect(await work.etl(['run', 'p.json'])).toMatchObject(refused)
  await work.ok(['plugins', 'enable', 'demo'])
  await work.ok(['run', 'p.json'])
  expect(work.read('out.csv')).toBe('version\n1.0.0\n')
  expect(statSync(work.path('.etl/plugins/installed.json')).mode & 0o777).toBe(0o600)

  await work.ok(['plugins', 'disable', 'demo'])
  expect(await work.etl(['validate', 'p.json'])).toMatchObject(refused)
  await work.ok(['plugins', 'enable', 'demo'])
  expect(await list(work)).toMatchObject([
    { name: 'demo', state: 'enabled', components: [{ capabilities: ['snapshot'] }] },
  ])
  await work.ok(['plugins', 'uninstall', 'demo'])
  expect([await list(work), packagesIn(work), processesIn(work)]).toEqual([[], [], []])

  work.write('.etl/plugins/installed.json', { version: 2 })
  expect((await work.etl(['plugins', 'list'])).stderr).toContain('it has format 2')
})

test('two plugins get conflicting versions of one dependency, and scripts run only on request', async () => {
  const touch = (name) => ({ postinstall: `node -e "fs.writeFileSync(process.env.MARKS + '/${name}', '')"` })
  const work = workspace({ 'marks/.keep': '' })
  const newer = usingLibrary('newer', '^2')
  const url = await registry(
    library('1.0.0', { scripts: touch('library-1') }),
    library('2.0.0', { scripts: touch('library-2') }),
    pluginFiles(usingLibrary('older', '^1')),
    pluginFiles({ ...newer, manifest: { ...newer.manifest, scripts: touch('newer') } }),
  )
  const env = { MARKS: work.path('marks'), npm_config_cache: work.path('cache'), npm_config_registry: url }
  await work.ok(['plugins', 'install', 'older@^1', '--enable'], { env })
  await work.ok(['plugins', 'install', 'newer', '--enable', '--run-scripts'], { env })
  expect(work.list('marks')).toEqual(['.keep', 'library-2', 'newer'])
  expect((await work.etl(['plugins', 'install', 'older@9'], { env })).stderr).toContain('older@9 was not found')

  const to = (type) => ({ source: { type }, sink: { type: 'file', path: `${type}.csv` } })
  work.write('p.json', { version: 1, pipelines: { older: to('older'), newer: to('newer') } })
  await work.ok(['run', 'p.json'])
  expect([work.read('older.csv'), work.read('newer.csv')]).toEqual(['library\n1.0.0\n', 'library\n2.0.0\n'])
})

test('a folder with bundled dependencies installs with an empty registry, and gets the contract from the host', async () => {
  const plugin = usingLibrary('demo', '1.0.0')
  const files = pluginFiles({
    ...plugin,
    head: `${plugin.head}; import '@etl/plugin-api'; import '@etl/columns'`,
    manifest: {
      dependencies: { 'shared-library': '1.0.0', '@etl/columns': '*' },
      peerDependencies: { '@etl/plugin-api': '*' },
      bundleDependencies: ['shared-library'],
      scripts: { prepare: 'exit 1', postinstall: 'exit 1' },
    },
  })
  const work = workspace({ 'p.json': pipeline() })
  for (const [path, text] of Object.entries(files)) work.write(`demo/${path}`, text)
  for (const [path, text] of Object.entries(library('1.0.0')))
    work.write(`demo/node_modules/shared-library/${path}`, text)
  await work.ok(['plugins', 'install', './demo', '--enable', '--registry', await registry()], {
    env: { npm_config_cache: work.path('cache') },
  })
  await work.ok(['run', 'p.json'])
  expect(work.read('out.csv')).toBe('library\n1.0.0\n')
})

test('what a tarball bundles is kept while its other dependencies are fetched', async () => {
  const plugin = usingLibrary('demo', '1.0.0')
  const files = {
    'node_modules/private/package.json': '{"name":"private","version":"1.0.0"}',
    'node_modules/private/index.js': '',
  }
  const manifest = { dependencies: { 'shared-library': '1', private: '1' }, bundleDependencies: ['private'] }
  const work = workspace({
    'demo.tgz': pluginTarball({ ...plugin, head: `${plugin.head}; import 'private/index.js'`, manifest, files }),
  })
  const env = { npm_config_cache: work.path('cache'), npm_config_registry: await registry(library('1.0.0')) }
  expect(await work.etl(['plugins', 'install', 'demo.tgz'], { env })).toMatchObject({ code: 0, stderr: '' })
})

describe('a running server', () => {
  test('keeps nothing of an upload that breaks off', async () => {
    const work = workspace()
    const server = await serve(work)
    const start = '--b\r\ncontent-disposition: form-data; name="file"; filename="a.tgz"\r\n\r\n'.padEnd(1000, 'x')
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'multipart/form-data; boundary=b' }
    const url = `${server.url}/api/plugins/install`
    expect((await fetch(url, { method: 'POST', headers, body: start })).status).toBe(400)

    const upload = request(url, { method: 'POST', headers }).on('error', () => {})
    upload.write(start)
    await eventually(() => expect(packagesIn(work)).toHaveLength(1))
    upload.destroy()
    await eventually(() => expect(packagesIn(work)).toEqual([]))
  })

  test('refuses bad packages before their code runs, and keeps nothing of them', async () => {
    const work = workspace()
    const env = {
      ETL_PLUGIN_PACKAGE_MB: '1',
      ETL_PLUGIN_UNPACKED_MB: '2',
      npm_config_registry: await registry(),
      npm_config_cache: work.path('cache'),
    }
    const server = await serve(work, { env })
    const marking = (manifest, files = {}) => pluginTarball({ head: "fs.writeFileSync('ran', '')", manifest, files })
    for (const [status, words, body] of [
      [400, 'multipart field', undefined],
      [400, 'package', { name: 'demo' }],
      [400, 'not an npm name', { package: 'git+file:///nowhere/demo.git' }],
      [404, 'not found', { package: 'unpublished' }],
      [404, 'no file or folder', { package: './missing.tgz' }],
      [404, 'a dependency of demo', marking({ dependencies: { unpublished: '1' } })],
      [413, 'larger than 1 MB', marking({}, { noise: randomBytes(5_000_000) })],
      [413, 'more than 2 MB', marking({}, { text: 'abcdefghijklmnopqrstuvwxyz'.repeat(200_000) })],
      [422, 'not a sound tarball', Buffer.from('not an archive')],
      [422, 'not a sound tarball', marking({}, { noise: randomBytes(9000) }).subarray(0, 5000)],
      [422, 'no package.json', tarball({ 'package/index.js': '' })],
      [422, 'outside its folder', marking({}, { '../../../../../escaped': 'x' })],
      [422, 'outside its folder', tarball({ [work.path('escaped')]: 'x' })],
      [422, 'etl-plugin', marking({ keywords: [] })],
      [422, 'etl: must be', marking({ etl: undefined })],
      [422, 'npm package name', marking({ name: '../demo' })],
      [422, 'must be a version', marking({ version: 'new' })],
      [422, 'platform version 2 or later', marking({ etl: { entry: 'index.js', minimumPlatformVersion: 2 } })],
      [422, 'is not a file in the package', marking({ etl: { entry: '../../installed.json' } })],
      [
        422,
        'is not a file in the package',
        marking({ etl: { entry: 'link.js' } }, { 'link.js': { type: 'SymbolicLink', linkpath: 'index.js' } }),
      ],
      [422, 'failed to load: broken', pluginTarball({ head: 'throw new Error("broken")' })],
      [422, 'is not a plugin', pluginTarball({ files: { 'index.js': 'export default 1' } })],
      [422, 'Kysely', pluginTarball({ components: "{ kind: 'dialect', type: 'oracle', create() {} }" })],
    ]) {
      const error = { message: expect.stringContaining(words) }
      expect(await server.call('POST', '/api/plugins/install', body)).toMatchObject({ status, body: { error } })
    }
    expect([work.exists('ran'), work.exists('escaped'), packagesIn(work), processesIn(work)]).toEqual([
      false,
      false,
      [],
      [],
    ])
    expect(readdirSync(work.path('.etl/plugins/leases'))).toEqual([])
    for (const [method, end] of [
      ['GET', ''],
      ['GET', '/capabilities'],
      ['POST', '/enable'],
      ['POST', '/disable'],
      ['DELETE', ''],
    ])
      expect((await server.call(method, `/api/plugins/demo${end}`)).status).toBe(404)
  })

  test('lets a run finish on a plugin that is disabled, and refuses to uninstall it until then', async () => {
    const work = workspace({ 'pipelines/p.json': pipeline() })
    const server = await serve(work)
    const plugin = `/api/plugins/${encodeURIComponent('@acme/demo')}`
    const upload = pluginTarball({ name: '@acme/demo', components: gated })
    expect(await server.call('POST', '/api/plugins/install', upload)).toMatchObject({
      status: 201,
      body: { state: 'installed' },
    })
    expect((await server.call('POST', '/api/plugins/install', upload)).status).toBe(409)
    expect((await server.call('POST', '/api/pipelines/p/run')).status).toBe(409)
    await server.call('POST', `${plugin}/enable`)
    expect(await server.get(`${plugin}/capabilities`)).toMatchObject({
      capabilities: ['snapshot'],
      components: [{ options: { type: 'object' } }],
    })

    await server.call('POST', '/api/plugins/install', pluginTarball({ name: 'rival' }))
    const clash = await server.call('POST', '/api/plugins/rival/enable')
    expect(clash).toMatchObject({
      status: 409,
      body: { error: { reason: expect.stringMatching(/@acme\/demo and rival/) } },
    })
    await server.call('DELETE', '/api/plugins/rival')

    const id = await server.start('p')
    await eventually(() => work.read('started'))
    expect((await server.call('POST', `${plugin}/disable`)).body).toMatchObject({ state: 'disabled', in_use: true })
    expect(await server.call('DELETE', plugin)).toMatchObject({
      status: 409,
      body: { error: { code: 'plugin.in_use' } },
    })
    expect((await work.etl(['plugins', 'uninstall', '@acme/demo'])).stderr).toContain('in use')
    work.write('go', '')
    expect(await server.ended(id)).toMatchObject({ status: 'succeeded', rows_written: 2 })
    expect((await server.call('POST', '/api/pipelines/p/run')).body.error.message).toContain('is not enabled')
    expect((await server.call('DELETE', plugin)).status).toBe(204)
    expect([packagesIn(work), processesIn(work)]).toEqual([[], []])
  })

  test('swaps a version in the middle of a run, keeps the old one if the new fails, and remembers after a restart', async () => {
    const other = pipeline({ type: 'demo' }, { sink: { type: 'file', path: 'other.csv' } })
    const work = workspace({ 'pipelines/p.json': pipeline(), 'pipelines/other.json': other })
    // The old version loads more of its files after the swap.
    const late = gated.replace(/yield \[\{ version \}\](?![\s\S]*yield)/, "yield [(await import('./late.js')).row]")
    await install(work, { components: late, files: { 'late.js': "export const row = { version: 'late 1.0.0' }" } })
    const server = await serve(work)
    const id = await server.start('p')
    await eventually(() => work.read('started'))

    const swap = (plugin) => server.call('POST', '/api/plugins/install', pluginTarball(plugin))
    expect((await swap({ version: '2.0.0' })).body).toMatchObject({ version: '2.0.0', state: 'enabled', in_use: true })
    expect((await swap({ version: '3.0.0', head: 'process.exit(1)' })).status).toBe(422)
    await server.run('other')
    work.write('go', '')
    await server.ended(id)
    expect([work.read('out.csv'), work.read('other.csv')]).toEqual(['version\n1.0.0\nlate 1.0.0\n', 'version\n2.0.0\n'])
    expect(packagesIn(work)).toHaveLength(1)

    await server.stop()
    expect(await (await serve(work)).get('/api/plugins/demo')).toMatchObject({ version: '2.0.0', state: 'enabled' })
  })

  test('takes tarballs dropped into the plugin folder, and notices what the command line does', async () => {
    const work = workspace({ 'pipelines/p.json': pipeline() })
    const server = await serve(work)
    const events = await server.events()
    work.write('.etl/plugins/demo.tgz', pluginTarball())
    work.write('.etl/plugins/junk.tgz', 'junk')
    await eventually(() =>
      expect(work.list('.etl/plugins')).toEqual(['installed.json', 'junk.tgz.rejected', 'leases', 'packages']),
    )
    await server.until('p', { status: 'broken' })

    const names = ['a', 'b', 'c']
    for (const name of names) work.write(`${name}.tgz`, pluginTarball({ name, components: source(name, '') }))
    await Promise.all([
      work.ok(['plugins', 'enable', 'demo']),
      ...names.map((name) => work.ok(['plugins', 'install', `${name}.tgz`])),
    ])
    await server.until('p', { status: 'idle' })
    expect((await server.get('/api/plugins')).plugins.map(({ name }) => name)).toEqual([...names, 'demo'])
    expect(events.map(({ name }) => name)).toContain('plugins')
  })
})
