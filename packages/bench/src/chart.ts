const LABELS = 340
const PLOT = 460
const ROW = 20
const TOP = 52
const LARGEST_RATIO = 3

/** One bar for each job: the fastest peer's time ÷ ours. */
export function chart(bars: readonly { label: string; ratio: number }[]): string {
  const [width, height] = [LABELS + PLOT + 60, TOP + bars.length * ROW + 12]
  const x = (ratio: number): number => Math.round(LABELS + (Math.min(ratio, LARGEST_RATIO) / LARGEST_RATIO) * PLOT)
  const rows = bars.map(({ label, ratio }, index) => {
    const y = TOP + index * ROW
    return [
      `<text x="${LABELS - 8}" y="${y + 12}" text-anchor="end">${label}</text>`,
      `<rect x="${LABELS}" y="${y}" width="${x(ratio) - LABELS}" height="${ROW - 5}" fill="${ratio < 0.995 ? '#c2410c' : '#0f766e'}"/>`,
      `<text x="${x(ratio) + 5}" y="${y + 12}">${ratio.toFixed(2)}</text>`,
    ].join('')
  })
  const marks = Object.entries({ 'as fast': 1, 'twice as fast': 2 }).map(
    ([label, ratio]) =>
      `<path d="M${x(ratio)} ${TOP - 6}V${height - 8}" stroke="#a8a29e" stroke-dasharray="3 3"/><text x="${x(ratio)}" y="${TOP - 10}" text-anchor="middle">${label}</text>`,
  )
  const title = "The fastest peer's time ÷ ours (longer is better)"
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" fill="#1c1917">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${LABELS}" y="20" font-weight="bold">${title}</text>`,
    ...marks,
    ...rows,
    '</svg>\n',
  ].join('\n')
}
