// Not toLocaleString, whose first call loads locale data for some milliseconds.
export function count(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`
}

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`
  const minutes = Math.floor(seconds / 60)
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

/** Users' text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) =>
    control < ' ' ? JSON.stringify(control).slice(1, -1) : `\\x${control.charCodeAt(0).toString(16)}`,
  )
}

/** Aligned columns. A cell longer than `widest` is cut. */
export function table(rows: readonly (readonly string[])[], widest = Number.POSITIVE_INFINITY): string {
  const cut = (text: string): string => (text.length > widest ? `${text.slice(0, widest - 1).toWellFormed()}…` : text)
  const cells = rows.map((row) => row.map((cell) => cut(printable(cell))))
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0))
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}
