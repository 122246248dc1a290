import { useLayoutEffect, useState } from 'preact/hooks'

/** A value that lives outside any component. */
export class Store<T> {
  private readonly listeners = new Set<(value: T) => void>()

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value
    for (const listener of this.listeners) listener(value)
  }

  /** Returns the way to stop listening. */
  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }
}

/** Renders again only when what `pick` returns is different. */
export function useStore<T, Part = T>(store: Store<T>, pick = (value: T): Part => value as unknown as Part): Part {
  const part = pick(store.value)
  const [, rerender] = useState({})
  useLayoutEffect(() => store.listen((value) => Object.is(pick(value), part) || rerender({})))
  return part
}
