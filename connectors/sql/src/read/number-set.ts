import { deflateRawSync, inflateRawSync } from 'node:zlib'

/** Whole numbers as short text, repeats included. Gaps between neighbours are stored, so runs take almost nothing. */
export function packNumbers(numbers: readonly number[]): string {
  const sorted = Float64Array.from(numbers).sort()
  const gaps = Array.from(sorted, (number, at) => number - (sorted[at - 1] ?? 0))
  return deflateRawSync(JSON.stringify(gaps)).toString('base64')
}

export function unpackNumbers(packed: string): number[] {
  const numbers: number[] = JSON.parse(inflateRawSync(Buffer.from(packed, 'base64')).toString())
  for (let at = 1; at < numbers.length; at++) numbers[at] += numbers[at - 1]
  return numbers
}
