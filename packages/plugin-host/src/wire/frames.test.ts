import { PassThrough } from 'node:stream'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { frameReader, writeFrame } from './frames.js'

function crossed(messages: readonly unknown[], chunkSize: number): unknown[] {
  const stream = new PassThrough({ highWaterMark: 2 ** 24 })
  for (const message of messages) writeFrame(stream, message)
  const bytes: Buffer = stream.read() ?? Buffer.alloc(0)
  const received: unknown[] = []
  const feed = frameReader((message) => received.push(message))
  for (let at = 0; at < bytes.length; at += chunkSize) feed(bytes.subarray(at, at + chunkSize))
  return received
}

test('any messages arrive as they were sent, wherever the stream is cut', () => {
  const value = fc.anything({
    withTypedArray: true,
    withBigInt: true,
    withMap: true,
    withDate: true,
    key: fc.constantFrom('a', 'b', '€'),
  })
  fc.assert(
    fc.property(fc.array(value), fc.integer({ min: 1, max: 50 }), (messages, chunkSize) => {
      expect(crossed(messages, chunkSize)).toEqual(messages)
    }),
    { seed: 7 },
  )
})

test('views of one buffer arrive in buffers of their own, without the bytes around them', () => {
  const whole = BigInt64Array.of(1n, 2n, 3n, 4n)
  const [[first, second]] = crossed([[whole.subarray(1, 2), whole.subarray(2)]], 7) as BigInt64Array[][]
  expect([first, second]).toEqual([BigInt64Array.of(2n), BigInt64Array.of(3n, 4n)])
  expect([first.buffer.byteLength, second.buffer.byteLength]).toEqual([8, 16])
})
