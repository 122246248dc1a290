/** From this length on, a call into the runtime is quicker than a loop. */
const LONG = 96

/** How far past its end `copyBytes` may write. */
export const COPY_SLACK = 8

/** Copies one cell, eight bytes at a time if it is short, and returns its size. */
export function copyBytes(source: DataView, start: number, end: number, out: DataView, at: number): number {
  const size = end - start
  if (size >= LONG || end + COPY_SLACK > source.byteLength) {
    const cell = new Uint8Array(source.buffer, source.byteOffset + start, size)
    new Uint8Array(out.buffer, out.byteOffset + at, size).set(cell)
  } else {
    for (let done = 0; done < size; done += 8) {
      out.setInt32(at + done, source.getInt32(start + done, true), true)
      out.setInt32(at + done + 4, source.getInt32(start + done + 4, true), true)
    }
  }
  return size
}
