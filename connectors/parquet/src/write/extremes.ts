// The loops that find a least and a greatest value. Each ends in a bare return: code after a hot loop has not run yet when
// the loop is compiled, and would throw the compiled code away.

const TOP_BIT = 1 << 31

/** Both are NaN if any value is. */
export function floatExtremes(values: Float32Array | Float64Array): Float64Array {
  const found = Float64Array.of(values[0], values[0])
  for (let i = 0, min = values[0], max = min; i < values.length; i++) {
    const value = values[i]
    if (value >= min && value <= max) continue
    found[0] = min = Math.min(min, value)
    found[1] = max = Math.max(max, value)
  }
  return found
}

/** The byte offsets of the least and the greatest of signed integers of one or two words. */
export function integerExtremes(values: Int32Array, words: number): [number, number] {
  const found: [number, number] = [0, 0]
  const last = words - 1
  // With its top bit flipped, an unsigned word sorts as a signed one.
  let minLow = values[0] ^ TOP_BIT
  let maxLow = minLow
  let minHigh = values[last]
  let maxHigh = minHigh
  for (let at = 0; at < values.length; at += words) {
    const high = values[at + last]
    const low = values[at] ^ TOP_BIT
    const isBelow = high < minHigh || (high === minHigh && low < minLow)
    if (!isBelow && (high < maxHigh || (high === maxHigh && low < maxLow))) continue
    found[isBelow ? 0 : 1] = 4 * at
    minHigh = isBelow ? high : minHigh
    minLow = isBelow ? low : minLow
    maxHigh = isBelow ? maxHigh : high
    maxLow = isBelow ? maxLow : low
  }
  return found
}

/** The same for values of 16 bytes. */
export function bigEndianExtremes(view: DataView, signed: boolean): [number, number] {
  const compare = (a: number, b: number): number =>
    (signed ? view.getInt8(a) - view.getInt8(b) : 0) || compareBytes(view, a, 16, b, 16)
  let min = 0
  let max = 0
  for (let at = 16; at < view.byteLength; at += 16) {
    if (compare(at, min) < 0) min = at
    else if (compare(at, max) > 0) max = at
  }
  return [min, max]
}

/** The offsets of the least and the greatest of PLAIN byte arrays, each at its length. */
export function byteArrayExtremes(view: DataView): [number, number] {
  const found: [number, number] = [0, 0]
  // Most values are told from both by their first two words alone.
  let minHigh = -1 >>> 1
  let minLow = minHigh
  let maxHigh = TOP_BIT
  let maxLow = maxHigh
  for (let at = 0, length = 0, end = view.byteLength; at < end; at = (at + length + 4) | 0) {
    length = view.getInt32(at, true)
    const high = wordAt(view, at + 4, length) ^ TOP_BIT
    const low = wordAt(view, at + 8, length - 4) ^ TOP_BIT
    const isAboveMin = high > minHigh || (high === minHigh && low > minLow)
    const isBelowMax = high < maxHigh || (high === maxHigh && low < maxLow)
    if (!isAboveMin && compareArrays(view, at, found[0]) <= 0) {
      found[0] = at
      minHigh = high
      minLow = low
    }
    if (!isBelowMax && compareArrays(view, at, found[1]) >= 0) {
      found[1] = at
      maxHigh = high
      maxLow = low
    }
  }
  return found
}

/** Up to four bytes, big-endian, with zeros after them. */
function wordAt(view: DataView, at: number, length: number): number {
  if (length >= 4) return view.getInt32(at)
  let word = 0
  for (let i = 0; i < length; i++) word |= view.getUint8(at + i) << (24 - 8 * i)
  return word
}

function compareArrays(view: DataView, a: number, b: number): number {
  return compareBytes(view, a + 4, view.getInt32(a, true), b + 4, view.getInt32(b, true))
}

/** Unsigned, byte by byte, which is the order of big-endian words. */
function compareBytes(view: DataView, a: number, aLength: number, b: number, bLength: number): number {
  const shared = Math.min(aLength, bLength)
  let i = 0
  for (; i + 4 <= shared; i += 4) {
    const x = view.getUint32(a + i)
    const y = view.getUint32(b + i)
    if (x !== y) return x < y ? -1 : 1
  }
  for (; i < shared; i++) {
    const difference = view.getUint8(a + i) - view.getUint8(b + i)
    if (difference) return difference
  }
  return aLength - bLength
}
