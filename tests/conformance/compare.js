/** Parses JSON with each number kept as its digits. */
export function parseExactJson(text) {
  return JSON.parse(
    text.replace(/"(?:[^"\\]+|\\.)*"|-?\d[\d.eE+-]*/g, (token) => (token[0] === '"' ? token : `"${token}"`)),
  )
}

export function show(value) {
  const text = JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? String(part) : part)) ?? 'nothing'
  return text.length > 80 ? `${text.slice(0, 80)}…` : text
}

/** Describes the first place where a table and the expected rows differ. Undefined if they agree. */
export function firstDifference({ fields, rows }, expected, agrees) {
  if (rows.length !== expected.length) return `${rows.length} rows where ${expected.length} are expected`
  for (const [index, row] of rows.entries()) {
    if (row.length !== expected[index].length)
      return `${row.length} columns where ${expected[index].length} are expected`
    const at = row.findIndex((cell, column) => !agrees(cell, expected[index][column], fields[column], index, column))
    if (at >= 0)
      return `row ${index + 1}, column "${fields[at].name}": ${show(row[at])}, not ${show(expected[index][at])}`
  }
  return undefined
}
