import type { Duplex } from 'node:stream'
import { Deserializer, Serializer } from 'node:v8'

// A frame is a count, that many sizes, and that many pieces: a message in V8's serialization, then the bytes of each
// typed array in it. Node's own IPC does much the same, but copies arrays twice more and hands back views of one
// shared buffer, which core could not move to a worker thread.

const VIEWS = [
  Uint8Array,
  Int32Array,
  BigInt64Array,
  Float64Array,
  Float32Array,
  Int8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Uint32Array,
  BigUint64Array,
  DataView,
]
const BUFFER = VIEWS.length

class Packer extends Serializer {
  readonly pieces: Uint8Array[] = []
  declare _setTreatArrayBufferViewsAsHostObjects: (flag: boolean) => void

  _writeHostObject(view: ArrayBufferView): void {
    const type = Buffer.isBuffer(view) ? BUFFER : VIEWS.findIndex((View) => view instanceof View)
    if (type < 0) throw new TypeError(`a ${view.constructor.name} is not plain data, and cannot leave its process`)
    this.writeUint32(type)
    this.pieces.push(new Uint8Array(view.buffer, view.byteOffset, view.byteLength))
  }
}

class Unpacker extends Deserializer {
  private next = 1

  constructor(private readonly pieces: readonly Buffer<ArrayBuffer>[]) {
    super(pieces[0])
  }

  _readHostObject(): ArrayBufferView {
    const piece = this.pieces[this.next++]
    const View: (new (buffer: ArrayBuffer) => ArrayBufferView) | undefined = VIEWS[this.readUint32()]
    return View ? new View(piece.buffer) : piece
  }
}

/** Returns the frame's size. The message's arrays are not copied, so they must stay as they are. */
export function writeFrame(stream: Duplex, message: unknown): number {
  const packer = new Packer()
  packer._setTreatArrayBufferViewsAsHostObjects(true)
  packer.writeHeader()
  packer.writeValue(message)
  const pieces = [packer.releaseBuffer(), ...packer.pieces]
  const sizes = pieces.map(({ length }) => length)
  stream.cork()
  stream.write(new Uint8Array(Uint32Array.of(sizes.length, ...sizes).buffer))
  for (const piece of pieces) if (piece.length > 0) stream.write(piece)
  stream.uncork()
  return sum(sizes)
}

/** Returns a function to feed with a stream's chunks. Each array that it delivers has a buffer of its own. */
export function frameReader(deliver: (message: unknown, size: number) => void): (chunk: Uint8Array) => void {
  const targets = targetsOfFrames(deliver)
  let target = targets.next().value
  let filled = 0
  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      const count = Math.min(chunk.length - at, target.length - filled)
      target.set(chunk.subarray(at, at + count), filled)
      at += count
      filled += count
      if (filled < target.length) return
      filled = 0
      target = targets.next().value
    }
  }
}

/** Yields each buffer to fill in turn. */
function* targetsOfFrames(deliver: (message: unknown, size: number) => void): Generator<Uint8Array, never> {
  const count = new Uint32Array(1)
  for (;;) {
    yield new Uint8Array(count.buffer)
    const sizes = new Uint32Array(count[0])
    yield new Uint8Array(sizes.buffer)
    const pieces = Array.from(sizes, (size) => Buffer.allocUnsafeSlow(size))
    for (const piece of pieces) if (piece.length > 0) yield piece
    const unpacker = new Unpacker(pieces)
    unpacker.readHeader()
    deliver(unpacker.readValue(), sum([...sizes]))
  }
}

function sum(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total + size, 0)
}
