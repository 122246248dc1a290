// Powers of ten to about 76 bits, each as two floats. The first has at most 26 bits, so that its product with half of
// another float is exact. The second is the rest.

/** By binary exponent: the step between floats, with its decimal point shifted to bring it between 0.1 and 1. */
export const STEPS: Float64Array = new Float64Array(2048 * 2)
/** By binary exponent: how many places that shift is. */
export const SHIFTS: Int16Array = new Int16Array(2048)

export const GREATEST_POWER = 280
/** The powers of ten themselves, from `-GREATEST_POWER` on. */
export const TENS: Float64Array = new Float64Array((GREATEST_POWER * 2 + 1) * 2)

/** An entry is zero until it is first needed. Zero, subnormals, NaN and the infinities never get one. */
export function fillStep(exponent: number): void {
  if (exponent === 0 || exponent === 0x7ff) return
  const twos = exponent - 1075
  const shift = -1 - Math.floor(twos * Math.log10(2))
  const tens = 10n ** BigInt(Math.abs(shift))
  const step = shift < 0 ? (1n << BigInt(twos + 128)) / tens : tens << BigInt(twos + 128)
  STEPS[exponent * 2] = Number(step >> 102n) * 2 ** -26
  STEPS[exponent * 2 + 1] = Number(BigInt.asUintN(102, step)) * 2 ** -128
  SHIFTS[exponent] = shift
}

export function fillTen(power: number): void {
  // The greatest step that is shifted by this many places.
  const twos = Math.ceil(-power * Math.log2(10)) - 1
  const exponent = twos + 1075
  fillStep(exponent)
  TENS[(power + GREATEST_POWER) * 2] = STEPS[exponent * 2] * 2 ** -twos
  TENS[(power + GREATEST_POWER) * 2 + 1] = STEPS[exponent * 2 + 1] * 2 ** -twos
}
