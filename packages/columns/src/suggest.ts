/** The candidate that `name` is most likely a slip for, if any is close. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = simplify(name)
  let best: string | undefined
  let bound = Math.min(3, Math.max(1, Math.floor(wanted.length / 3))) + 1
  for (const candidate of candidates) {
    const offered = simplify(candidate)
    if (Math.abs(offered.length - wanted.length) >= bound) continue
    const edits = countEdits(wanted, offered)
    if (edits < bound && edits < Math.max(wanted.length, offered.length)) {
      best = candidate
      bound = edits
    }
  }
  return best
}

function simplify(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

/** Insertions, deletions, replacements and swaps of neighbours. */
function countEdits(a: string, b: string): number {
  let older: number[] = []
  let last = Array.from({ length: b.length + 1 }, (_, at) => at)
  for (let i = 1; i <= a.length; i++) {
    const next = [i]
    for (let j = 1; j <= b.length; j++) {
      next[j] = Math.min(last[j] + 1, next[j - 1] + 1, last[j - 1] + Number(a[i - 1] !== b[j - 1]))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        next[j] = Math.min(next[j], older[j - 2] + 1)
    }
    older = last
    last = next
  }
  return last[b.length]
}
