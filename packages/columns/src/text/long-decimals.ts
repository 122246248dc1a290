/** Stores digits, among which there may be a point, and then `zeros` more, as 128 bits. False past `precision`. */
export function setLongDecimal(
  words: Int32Array,
  at: number,
  text: Uint8Array,
  zeros: number,
  precision: number,
  negative: boolean,
): boolean {
  let count = 0
  for (let p = 0; p < text.length + zeros; p++) {
    let carry = p < text.length ? text[p] - 0x30 : 0
    if (carry >>> 0 > 9 || (count === 0 && carry === 0)) continue
    if (++count > precision) return false
    if (negative) carry = -carry
    for (let word = at; word < at + 4; word++) {
      const sum = (words[word] >>> 0) * 10 + carry
      words[word] = sum
      carry = Math.floor(sum * 2 ** -32)
    }
  }
  return true
}
