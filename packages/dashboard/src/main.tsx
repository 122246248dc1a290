import { render, type VNode } from 'preact'
import { token } from './data/api.js'
import { useStore } from './data/store.js'
import { SignIn } from './pages/sign-in.js'
import { Shell } from './shell.js'

function App(): VNode {
  return useStore(token) === null ? <SignIn /> : <Shell />
}

render(<App />, document.getElementById('app') as HTMLElement)
