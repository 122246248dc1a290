import { expect, test, vi } from 'vitest'
import { validatePipeline } from '../config/pipeline.js'
import { catalogOf, pluginOf } from '../pipeline.fixture.js'
import { createCatalog } from './catalog.js'
import { describeComponents } from './describe.js'

const component = (kind, type, create = vi.fn()) => ({ kind, type, create })

test('making a catalog, describing it and validating construct nothing', async () => {
  const create = vi.fn()
  const catalog = catalogOf(
    component('source', 'a', create),
    component('processor', 'b', create),
    component('sink', 'c', create),
  )
  await validatePipeline(catalog, { source: { type: 'a' }, processors: [{ type: 'b' }], sink: { type: 'c' } })
  expect(describeComponents(catalog).map(({ capabilities }) => capabilities)).toEqual([
    ['snapshot'],
    [],
    ['destination'],
  ])
  expect(create).not.toHaveBeenCalled()
})

test('a repeated type names both packages', () => {
  const plugins = [pluginOf('first', component('sink', 'x')), pluginOf('second', component('sink', 'x'))]
  expect(() => createCatalog(plugins)).toThrow('the sink "x" is registered by both first and second')
})

test('a component can be replaced, and the old catalog stays as it was', () => {
  const [old, next] = [component('sink', 'x'), component('sink', 'x')]
  const before = createCatalog([pluginOf('first', old)])
  const after = before.without('sink', 'x').with(pluginOf('second', next))
  expect(before.registries.sink.get('x')).toBe(old)
  expect(after.registries.sink.get('x')).toBe(next)
  expect(() => before.without('source', 'x')).toThrow('has no source "x"')
})

test('reading and writing a format are separate capabilities', () => {
  const catalog = catalogOf(component('reader', 'xml'), component('reader', 'csv'), component('writer', 'csv'))
  expect([catalog.formats.canRead('xml'), catalog.formats.canWrite('xml')]).toEqual([true, false])
  expect(catalog.without('format', 'csv').formats.types).toEqual(['xml'])
})

test('a plugin for another platform version is refused', () => {
  expect(() => createCatalog([{ ...pluginOf('future'), minimumPlatformVersion: 2 }])).toThrow(
    'future needs platform version 2 or later',
  )
})
