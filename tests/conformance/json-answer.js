/**
 * Compares with hyparquet's output as JSON, which is lossy: numbers are floats, times are in milliseconds, NaN and the
 * infinities are null, null members may be left out, an empty repeated field is null, and bytes
 * are text, numbers or GeoJSON.
 */
export function agreesWithJson(ours, answer) {
  if (answer === null || answer === undefined) return /^(null|\[\]|"NaN"|"-?Infinity")$/.test(JSON.stringify(ours))
  if (ours === null || ours === undefined) return false
  if (typeof ours === 'object') {
    const keys = new Set([...Object.keys(ours), ...Object.keys(answer)])
    const alike =
      typeof answer === 'object' && Array.isArray(ours) === Array.isArray(answer) && ours.length === answer.length
    return alike && [...keys].every((key) => agreesWithJson(ours[key] ?? null, answer[key]))
  }
  if (String(ours) === String(answer)) return true
  if (typeof answer === 'number') return Math.fround(ours) === answer || isNear(Number(ours), answer)
  if (/^\\x[0-9a-f]*$/.test(ours)) return bytesAgree(Buffer.from(ours.slice(2), 'hex'), answer)
  return /^[+-]?\d+-\d\d-\d\dT/.test(answer) && millisOf(ours) === Date.parse(answer)
}

/** Its decimals are divided as floats, which may miss by the last bit. */
const isNear = (a, b) => Math.abs(a - b) <= Math.abs(b) * Number.EPSILON

function bytesAgree(bytes, answer) {
  if (typeof answer === 'string') return bytes.toString() === answer
  if (!answer.coordinates) return bytes.equals(Buffer.from(Object.values(answer)))
  // Well-known binary holds the same numbers in the same order.
  let at = 0
  return answer.coordinates.flat(Number.POSITIVE_INFINITY).every((number) => {
    at = bytes.indexOf(Buffer.from(Float64Array.of(number).buffer), at) + 8
    return at >= 8
  })
}

function millisOf(text) {
  const [, year, date, time = '00:00:00'] = /^(-?\d+)(-\d\d-\d\d)(?:[ T]([\d:.]+))?/.exec(text) ?? []
  const longYear = `${year < 0 ? '-' : '+'}${String(Math.abs(year)).padStart(6, '0')}`
  return Date.parse(`${longYear}${date}T${time}Z`)
}
