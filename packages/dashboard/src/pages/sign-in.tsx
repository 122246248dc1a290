import type { VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { send, token } from '../data/api.js'
import { useAction } from '../data/use-action.js'
import { Problem } from '../parts/page.js'

export function SignIn(): VNode {
  const { act, isBusy, error } = useAction()
  const field = useRef<HTMLInputElement>(null)
  useEffect(() => {
    document.title = 'Sign in · etl'
    field.current?.focus()
  }, [])

  function submit(event: Event): void {
    event.preventDefault()
    const bearer = field.current?.value.trim() ?? ''
    act(async () => {
      if (/[^ -~]/.test(bearer)) throw new Error('A token has only ASCII characters. Copy it again.')
      await send('runs?limit=1', { bearer })
      token.set(bearer)
    })
  }

  return (
    <main class="sign-in">
      <form class="card" onSubmit={submit}>
        <h1 class="brand">
          <img src="logo.svg" alt="" /> Sign in to etl
        </h1>
        <label>
          Token
          <input ref={field} type="password" autocomplete="current-password" required />
        </label>
        <Problem message={error} />
        <button type="submit" class="primary" aria-disabled={isBusy}>
          Sign in
        </button>
        <p class="muted">
          Use <code>ETL_TOKEN</code>, or the token that <code>etl serve</code> showed when it first started.
        </p>
      </form>
    </main>
  )
}
