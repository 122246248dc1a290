import { useState } from 'preact/hooks'
import { noteChange } from './events.js'

interface Action {
  readonly isBusy: boolean
  readonly error?: string
  /** Does nothing while an earlier call is under way. */
  act(request: () => Promise<unknown>): Promise<void>
}

/** The state of something that the user asks of the server. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'act'>>({ isBusy: false })
  async function act(request: () => Promise<unknown>): Promise<void> {
    if (state.isBusy) return
    setState({ isBusy: true })
    try {
      await request()
      setState({ isBusy: false })
    } catch (error) {
      setState({ isBusy: false, error: (error as Error).message })
    }
    noteChange()
  }
  return { ...state, act }
}
