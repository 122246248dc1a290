import type { VNode } from 'preact'
import type { Component } from '../data/shapes.js'
import { Table } from './table.js'

export function ComponentList({ components }: { components: readonly Component[] }): VNode {
  return (
    <>
      {components.map((component) => (
        <details key={`${component.kind} ${component.type}`}>
          <summary>
            <code>{component.type}</code> <span class="tag">{component.kind}</span>{' '}
            <span class="muted">{component.summary}</span>
          </summary>
          <Options component={component} />
        </details>
      ))}
    </>
  )
}

function Options({ component: { plugin, capabilities, secrets, option_rows } }: { component: Component }): VNode {
  return (
    <>
      <p class="facts">
        <span>From {plugin}</span>
        {capabilities.length > 0 && <span>Capabilities: {capabilities.join(', ').replaceAll('_', ' ')}</span>}
        {option_rows.length === 0 && <span>It describes no options</span>}
      </p>
      {option_rows.length > 0 && (
        <Table headings={['Option', 'Values', 'Description']}>
          {option_rows.map(({ name, values, description }) => (
            <tr key={name}>
              <td>
                <code>{name}</code> {secrets.includes(name) && <span class="tag">secret</span>}
              </td>
              <td class="muted prose">{values}</td>
              <td class="prose">
                {description.split('`').map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part))}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </>
  )
}
