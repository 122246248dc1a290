import { setImmediate } from 'node:timers/promises'

// How far a stream's sender may run ahead of its reader: one of core's tasks.
const WINDOW_BYTES = 8 * 1024 * 1024
// What an item is taken to cost beside its bytes, so that tiny ones cannot queue without bound.
const ITEM_BYTES = 2048
const LONGEST_TURN_MS = 2

/** The sending end of a stream. */
export class Outflow {
  isStopped = false
  private unread = 0
  private turnedAt = performance.now()
  private wake?: () => void

  /** Waits until there is room for more. */
  async sent(size: number): Promise<void> {
    this.unread += size + ITEM_BYTES
    while (this.unread > WINDOW_BYTES && !this.isStopped) await new Promise<void>((wake) => (this.wake = wake))
    if (performance.now() - this.turnedAt < LONGEST_TURN_MS) return
    // A source that never waits for I/O would otherwise keep bytes from leaving, and an abort from arriving.
    await setImmediate()
    this.turnedAt = performance.now()
  }

  credit(bytes: number): void {
    this.unread -= bytes
    this.wake?.()
  }

  stop(): void {
    this.isStopped = true
    this.wake?.()
  }
}

/** The reading end of a stream. */
export class Inflow {
  private readonly items: { value: unknown; size: number }[] = []
  private isEnded = false
  private wake?: () => void

  add(value: unknown, size: number): void {
    this.items.push({ value, size })
    this.wake?.()
  }

  end(): void {
    this.isEnded = true
    this.wake?.()
  }

  async *read(credit: (bytes: number) => void): AsyncGenerator<unknown> {
    let taken = 0
    while (this.items.length > 0 || !this.isEnded) {
      const item = this.items.shift()
      if (!item) {
        await new Promise<void>((wake) => (this.wake = wake))
        continue
      }
      taken += item.size + ITEM_BYTES
      if (taken >= WINDOW_BYTES / 8) {
        credit(taken)
        taken = 0
      }
      yield item.value
    }
  }
}
