/** Copies that go by words may run this far past their end, so every buffer here has that much to spare. */
const OVERSHOOT = 16

let scratch = new DataView(new ArrayBuffer(0))

/**
 * Bytes of which only the greatest possible size is known beforehand. `write` fills a buffer that is kept for the next
 * call, and returns how much it wrote. Pages that it never touches cost no memory.
 */
export function writeBytes(most: number, write: (out: DataView) => number): Uint8Array {
  if (scratch.byteLength < most + OVERSHOOT) scratch = new DataView(new ArrayBuffer(most * 1.25 + OVERSHOOT))
  const size = write(scratch)
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(size + OVERSHOOT).fill(0, size).buffer, 0, size)
  bytes.set(new Uint8Array(scratch.buffer, 0, size))
  return bytes
}

/** A view of the first `size` bytes that reaches `OVERSHOOT` further. They are copied if their buffer does not. */
export function roomyView(bytes: Uint8Array, size: number): DataView {
  const roomy = bytes.byteOffset + size + OVERSHOOT <= bytes.buffer.byteLength
  const { buffer, byteOffset } = roomy ? bytes : Buffer.concat([bytes.subarray(0, size)], size + OVERSHOOT)
  return new DataView(buffer, byteOffset, size + OVERSHOOT)
}

/** Copies UTF-8 between two such views, and returns where the copy ends. */
export function copyText(from: DataView, start: number, end: number, out: DataView, at: number): number {
  let p = start
  let to = at
  do {
    // Eight bytes of UTF-8 are never a NaN, the one float whose bits may change.
    out.setFloat64(to, from.getFloat64(p, true), true)
    out.setFloat64((to + 8) | 0, from.getFloat64((p + 8) | 0, true), true)
    p = (p + OVERSHOOT) | 0
    to = (to + OVERSHOOT) | 0
  } while (p < end)
  return (at + end - start) | 0
}
