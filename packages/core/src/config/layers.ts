/**
 * Sorts names so that each follows those that it needs, layer by layer and otherwise as listed. Unknown needs are
 * ignored. `cycle` is a path back to its own start.
 */
export function sortInLayers(needs: ReadonlyMap<string, readonly string[]>): { order: string[]; cycle?: string[] } {
  const order: string[] = []
  const waiting = new Set(needs.keys())
  const blocker = (name: string): string | undefined => needs.get(name)?.find((need) => waiting.has(need))

  while (waiting.size > 0) {
    const layer = [...waiting].filter((name) => blocker(name) === undefined)
    if (layer.length === 0) break
    for (const name of layer) waiting.delete(name)
    order.push(...layer)
  }

  const trail: string[] = []
  for (let name: string | undefined = [...waiting][0]; name !== undefined; name = blocker(name)) {
    if (trail.includes(name)) return { order, cycle: [...trail.slice(trail.indexOf(name)), name] }
    trail.push(name)
  }
  return { order }
}
