import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { checkStorage } from '@etl/testkit'
import plugin from '../src/storage.js'

test('my_type is a conforming storage', async (t) => {
  const bucket = await mkdtemp(join(tmpdir(), 'bucket-'))
  t.after(() => rm(bucket, { recursive: true }))

  await checkStorage({ plugins: [plugin], config: { type: 'my_type', bucket }, folder: (name) => name })
})
