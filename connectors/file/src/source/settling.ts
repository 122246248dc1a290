import { endsLineAt } from './digest.js'
import type { Reading } from './inputs.js'
import type { DataFile } from './listing.js'

/** A text file that stops in the middle of a line is more likely still being written, so it waits this much longer. */
const OPEN_LINE_FACTOR = 3

interface Settling {
  /** The files that have stayed the same for long enough, and how long until another might have. */
  sort(files: readonly DataFile[], signal: AbortSignal): Promise<{ ready: DataFile[]; waitMs?: number }>
}

/** It goes by our own clock, since a file's times may be old or come from another machine. */
export function createSettling(reading: Reading, settleMs: number): Settling {
  let waiting = new Map<string, { version: string; due: number; checked: boolean }>()

  async function stopsMidLine(file: DataFile, signal: AbortSignal): Promise<boolean> {
    if (!(await reading.formatOf(file)).reader.grows) return false
    const content = await reading.inputs.open(file, signal)
    try {
      return content.size !== undefined && !(await endsLineAt(content, content.size))
    } finally {
      await content.close()
    }
  }

  return {
    async sort(files, signal) {
      if (settleMs === 0) return { ready: [...files] }
      const now = performance.now()
      const earlier = waiting
      waiting = new Map()
      const ready: DataFile[] = []
      let next = Infinity
      for (const file of files) {
        const seen = earlier.get(file.path)
        const wait =
          seen?.version === file.version ? seen : { version: file.version, due: now + settleMs, checked: false }
        if (wait.due <= now && !wait.checked) {
          wait.checked = true
          // A file that cannot be read is reported when its turn comes.
          if (await stopsMidLine(file, signal).catch(() => false)) wait.due += settleMs * (OPEN_LINE_FACTOR - 1)
        }
        waiting.set(file.path, wait)
        if (wait.due <= now) ready.push(file)
        else next = Math.min(next, wait.due)
      }
      return { ready, waitMs: next === Infinity ? undefined : next - now }
    },
  }
}
