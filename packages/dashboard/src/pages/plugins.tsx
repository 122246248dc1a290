import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { path, send } from '../data/api.js'
import type { Plugin } from '../data/shapes.js'
import { useAction } from '../data/use-action.js'
import { useResource } from '../data/use-resource.js'
import { ComponentList } from '../parts/component-list.js'
import { Card, Empty, Loaded, Page, Problem } from '../parts/page.js'
import { Status } from '../parts/status.js'

export function Plugins(): VNode {
  return (
    <Page
      title="Plugins"
      about="Third-party connectors. They run as the server's user, so install only those you trust"
    >
      <Install />
      <Loaded from={useResource<{ plugins: Plugin[] }>('plugins')}>
        {({ plugins }) =>
          plugins.length === 0 ? (
            <div class="card">
              <Empty title="No plugins are installed">
                See the <a href="#/components">components</a> that are built in, or start your own with{' '}
                <code>npm create @etl/connector</code>.
              </Empty>
            </div>
          ) : (
            plugins
              .toSorted((a, b) => a.id.localeCompare(b.id))
              .map((plugin) => <PluginCard key={plugin.id} plugin={plugin} />)
          )
        }
      </Loaded>
    </Page>
  )
}

function Install(): VNode {
  const { act, isBusy, error } = useAction()
  const [news, setNews] = useState('')
  function install(form: HTMLFormElement, body: object): void {
    act(async () => {
      setNews('')
      const { id, version, state }: Plugin = await (await send('plugins/install', { method: 'POST', body })).json()
      setNews(`Installed ${id} ${version}.${state === 'enabled' ? '' : ' Enable it to use it in pipelines.'}`)
      form.reset()
    })
  }
  const submitting = (bodyOf: (fields: FormData) => object) => (event: Event) => {
    event.preventDefault()
    const form = event.currentTarget as HTMLFormElement
    install(form, bodyOf(new FormData(form)))
  }

  return (
    <Card
      title="Install a plugin"
      aside={
        <span role="status" class="muted">
          {isBusy ? 'Installing…' : news}
        </span>
      }
    >
      <div class="forms">
        <form onSubmit={submitting((fields) => ({ package: String(fields.get('package')).trim() }))}>
          <label>
            Package name
            <input name="package" placeholder="etl-connector-acme@1" autocomplete="off" spellcheck={false} required />
          </label>
          <button type="submit" class="primary" aria-disabled={isBusy}>
            Install
          </button>
        </form>
        <form onSubmit={submitting((fields) => fields)}>
          <label>
            Or a tarball from npm pack
            <input name="file" type="file" accept=".tgz,.gz" required />
          </label>
          <button type="submit" aria-disabled={isBusy}>
            Upload
          </button>
        </form>
      </div>
      <Problem title="It was not installed" message={error} />
    </Card>
  )
}

function PluginCard({ plugin: { id, version, description, state, in_use, components } }: { plugin: Plugin }): VNode {
  const { act, isBusy, error } = useAction()
  const step = state === 'enabled' ? 'Disable' : 'Enable'
  const toggle = (): Promise<unknown> => send(path`plugins/${id}/${step.toLowerCase()}`, { method: 'POST' })
  const uninstall = async (): Promise<unknown> =>
    confirm(`Uninstall ${id}? Pipelines that use it will not run.`) && send(path`plugins/${id}`, { method: 'DELETE' })
  const buttons = (
    <span class="inline">
      <button type="button" aria-label={`${step} ${id}`} aria-disabled={isBusy} onClick={() => act(toggle)}>
        {step}
      </button>
      <button
        type="button"
        class="danger"
        aria-label={`Uninstall ${id}`}
        aria-disabled={isBusy}
        onClick={() => act(uninstall)}
      >
        Uninstall
      </button>
    </span>
  )
  return (
    <Card title={id} aside={buttons}>
      <p class="facts">
        <Status of={state} />
        <span>Version {version}</span>
        {in_use && <span>In use by a run</span>}
        {description && <span>{description}</span>}
      </p>
      <Problem message={error} />
      <ComponentList components={components} />
    </Card>
  )
}
