import { setImmediate } from 'node:timers/promises'

/**
 * Answers a write before doing it, so that the next one travels meanwhile. Calls still run one at a time, and a
 * failed write fails every later call that needs it, so nothing is committed past it.
 */
export class WriteBehind {
  private last: Promise<void> = Promise.resolve()

  async write(write: () => unknown): Promise<void> {
    await this.last
    this.last = setImmediate().then(async () => void (await write()))
    this.last.catch(() => {})
  }

  /** Throws if a write failed. */
  written(): Promise<void> {
    return this.last
  }

  idle(): Promise<void> {
    return this.last.catch(() => {})
  }
}
