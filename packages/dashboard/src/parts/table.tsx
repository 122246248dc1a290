import type { ComponentChildren, VNode } from 'preact'

interface Props {
  readonly headings: readonly string[]
  /** The headings whose columns line up on the right. */
  readonly figures?: readonly string[]
  readonly children: ComponentChildren
}

export function Table({ headings, figures = [], children }: Props): VNode {
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" class={figures.includes(heading) ? 'figure' : undefined}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}
