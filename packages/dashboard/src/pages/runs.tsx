import type { VNode } from 'preact'
import { History } from '../parts/history.js'
import { Page } from '../parts/page.js'

export function Runs(): VNode {
  return (
    <Page title="Runs" about="Of all pipelines: those under way, then the newest">
      <History />
    </Page>
  )
}
