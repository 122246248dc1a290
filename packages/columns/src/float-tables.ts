// Powers of ten to about 76 bits, each as two floats. The first has at most 26 bits, so that its product with half of
// another float is exact. The second is the rest.

/** By binary exponent: the step between floats, with its decimal point shifted to bring it between 0.1 and 1. */
export const STEPS: Float64Array = new Float64Array(2048 * 2)
/** By binary exponent: how many places that shift is. */
export const SHIFTS: Int16Array = new Int16Array(2048)

export const GREATEST_POWER = 280
/** The powers of ten themselves, from `-GREATEST_POWER` on. */
export const TENS: Float64Array = new Float64Array((GREATEST_POWER * 2 + 1) * 2)

/** Called before the tables are read, so that a run without floats does not pay for them. */
export function fillFloatTables(): void {
  if (SHIFTS[1] === 0) fill()
}

function fill(): void {
  const one = 1n << 128n
  let shift = 323
  let step = (one * 10n ** BigInt(shift)) >> 1074n
  for (let exponent = 1; exponent < 2047; exponent++, step *= 2n) {
    if (step >= one) {
      step /= 10n
      shift--
    }
    const coarse = Number(step >> 102n) * 2 ** -26
    const fine = Number(BigInt.asUintN(102, step)) * 2 ** -128
    STEPS[exponent * 2] = coarse
    STEPS[exponent * 2 + 1] = fine
    SHIFTS[exponent] = shift
    if (Math.abs(shift) > GREATEST_POWER) continue
    TENS[(shift + GREATEST_POWER) * 2] = coarse * 2 ** (1075 - exponent)
    TENS[(shift + GREATEST_POWER) * 2 + 1] = fine * 2 ** (1075 - exponent)
  }
}
