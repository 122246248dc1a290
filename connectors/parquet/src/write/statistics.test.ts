import { expect, it } from 'vitest'
import { prefixed } from '../raw-file.fixture.js'
import { boundsOf } from './statistics.js'

it('cuts the bounds of long text, but gives long JSON none', () => {
  const plain = new Uint8Array(prefixed(JSON.stringify('a'.repeat(80))))
  expect(boundsOf({ kind: 'string' }, plain, 1)?.min).toHaveLength(64)
  expect(boundsOf({ kind: 'json' }, plain, 1)).toBeUndefined()
})
