import { useEffect, useState } from 'preact/hooks'
import { send } from './api.js'
import { changes } from './events.js'

// Runs that another process starts make no event.
const POLL_MS = 10_000
const LEAST_GAP_MS = 250

/** After a failure, `data` is what was read last. */
export interface Resource<T> {
  readonly data?: T
  readonly error?: string
}

/** Reads from the API, and again whenever something changes. Reads never overlap, so a busy server gets few. */
export function useResource<T>(path: string): Resource<T> {
  const [state, setState] = useState<Resource<T> & { path?: string }>({})
  useEffect(() => {
    const controller = new AbortController()
    const { signal } = controller
    let isReading = false
    let isStale = false
    async function read(): Promise<void> {
      isStale = true
      if (isReading) return
      isReading = true
      while (isStale && !signal.aborted) {
        isStale = false
        try {
          setState({ path, data: await (await send(path, { signal })).json() })
        } catch (error) {
          if (!signal.aborted)
            setState((old) => ({ ...(old.path === path && old), path, error: (error as Error).message }))
        }
        await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS))
      }
      isReading = false
    }
    read()
    const stopListening = changes.listen(read)
    const timer = setInterval(read, POLL_MS)
    return () => {
      controller.abort()
      stopListening()
      clearInterval(timer)
    }
  }, [path])
  return state.path === path ? state : {}
}
