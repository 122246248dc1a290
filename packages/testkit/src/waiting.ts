import { setTimeout as sleep } from 'node:timers/promises'

const POLL_MS = 20

export async function inTime<T>(work: T | Promise<T>, ms: number, complaint: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${complaint} within ${ms} ms`)), ms)
  })
  try {
    return await Promise.race([work, late])
  } finally {
    clearTimeout(timer)
  }
}

/** Whether the condition came true in time. */
export async function eventually(condition: () => boolean, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms
  while (!condition()) {
    if (performance.now() > deadline) return false
    await sleep(POLL_MS)
  }
  return true
}

export async function throws(action: () => unknown): Promise<boolean> {
  try {
    await action()
    return false
  } catch {
    return true
  }
}
