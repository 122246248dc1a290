import fc from 'fast-check'
import { expect, test } from 'vitest'
import { escapeName, unescapeName } from './paths.js'

test('any text becomes one visible name, and comes back from it', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'./\\%2F= a') }))
  const property = fc.property(text, (given) => {
    const name = escapeName(given)
    expect(name).not.toMatch(/^\.|[/\\=*\0]/)
    expect(unescapeName(name)).toBe(given)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
