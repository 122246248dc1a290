import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { createStorage } from './storage.js'

const GB = 2 ** 30

/** Moves an object of which a stand-in server knows only the size, and returns the requests that change anything. */
async function moveLarge(size: number, partStatus = 200): Promise<{ requests: string[]; error: unknown }> {
  const requests: string[] = []
  const server = createServer(async (request, response) => {
    const { method, headers } = request
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://127.0.0.1')
    const body = await text(request)
    if (method === 'HEAD')
      return response.writeHead(pathname === '/lake/in' ? 200 : 404, { 'content-length': size, etag: '"v1"' }).end()
    if (query.has('partNumber')) {
      requests.push(`copy ${headers['x-amz-copy-source-range']} of ${headers['x-amz-copy-source-if-match']}`)
      const result = `<CopyPartResult><ETag>part${query.get('partNumber')}</ETag></CopyPartResult>`
      return response.writeHead(partStatus).end(partStatus === 200 ? result : '<Error><Code>Refused</Code></Error>')
    }
    requests.push([method, pathname, ...(body.match(/part\d+/g) ?? [])].join(' '))
    response.end('<Result><UploadId>upload</UploadId></Result>')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const storage = await createStorage({
    endpoint,
    region: 'us-east-1',
    access_key_id: 'key',
    secret_access_key: 'secret',
  })
  onTestFinished(() => {
    storage.close?.()
    server.close()
  })
  const error = await Promise.resolve(storage.move?.('s3://lake/in', 's3://lake/done')).catch((thrown) => thrown)
  return { requests, error }
}

test('an object past 5 GB is copied in parts of one version, and then deleted', async () => {
  const whole = [0, 1, 2, 3, 4].map((at) => `copy bytes=${at * GB}-${(at + 1) * GB - 1} of "v1"`)
  expect(await moveLarge(5 * GB + 1)).toEqual({
    requests: [
      'POST /lake/done',
      ...whole,
      `copy bytes=${5 * GB}-${5 * GB} of "v1"`,
      'POST /lake/done part1 part2 part3 part4 part5 part6',
      'DELETE /lake/in',
    ],
  })
})

test.each([
  ['is replaced', 412, undefined],
  ['is refused', 403, expect.objectContaining({ code: 'storage.denied' })],
])('one that %s during the copy stays, and the upload is aborted', async (_, status, error) => {
  expect(await moveLarge(6 * GB, status)).toEqual({
    requests: ['POST /lake/done', `copy bytes=0-${GB - 1} of "v1"`, 'DELETE /lake/done'],
    error,
  })
})
