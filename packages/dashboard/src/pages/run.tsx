import type { VNode } from 'preact'
import { path } from '../data/api.js'
import { useLiveRun } from '../data/events.js'
import { isUnderWay, type RunDetail } from '../data/shapes.js'
import { useResource } from '../data/use-resource.js'
import { Figures } from '../parts/figures.js'
import { PipelineLink } from '../parts/links.js'
import { Card, Empty, Loaded, Page, Problem } from '../parts/page.js'
import { RunButton } from '../parts/run-button.js'
import { RunStatus } from '../parts/status.js'
import { Table } from '../parts/table.js'
import { count, moment } from '../wording.js'

export function RunPage({ id }: { id: string }): VNode {
  const resource = useResource<RunDetail>(path`runs/${id}`)
  const run = useLiveRun(resource.data)
  const about = run && (
    <>
      <RunStatus run={run} />
      <PipelineLink name={run.pipeline} />
      <span>Started {moment(run.started_at)}</span>
      {run.trigger && <span>Trigger: {run.trigger}</span>}
    </>
  )
  const button = run && isUnderWay(run) && <RunButton pipeline={run.pipeline} current={run} />
  return (
    <Page title={`Run ${id}`} about={about} aside={button}>
      <Loaded from={{ ...resource, data: run }}>
        {(shown) => (
          <>
            {shown.error?.code !== 'run.cancelled' && (
              <Problem title={shown.error?.code} message={shown.error?.message} />
            )}
            <Card
              title="Rows"
              aside={!isUnderWay(shown) && <span class="muted">Only what was committed is counted</span>}
            >
              <Figures run={shown} />
              {shown.tables.length > 0 && <Tables run={shown} />}
            </Card>
            {(shown.rows_rejected > 0 || shown.rejects.length > 0) && <Rejects run={shown} />}
          </>
        )}
      </Loaded>
    </Page>
  )
}

function Tables({ run }: { run: RunDetail }): VNode {
  return (
    <Table headings={['Table', 'Written']} figures={['Written']}>
      {run.tables.map(({ name, rows }) => (
        <tr key={name}>
          <td class="prose">{name}</td>
          <td class="figure">{count(rows)}</td>
        </tr>
      ))}
    </Table>
  )
}

function Rejects({ run: { rejects, rows_rejected } }: { run: RunDetail }): VNode {
  const isPart = rejects.length > 0 && rejects.length < rows_rejected
  const aside =
    rejects.length > rows_rejected ? (
      <span class="muted">With those met since the last commit</span>
    ) : (
      isPart && (
        <span class="muted">
          The first {rejects.length} of {count(rows_rejected)}. The rejects file has them all
        </span>
      )
    )
  return (
    <Card title="Rejected rows" aside={aside}>
      {rejects.length === 0 ? (
        <Empty title="Not here yet">They show when the run ends. The rejects file has those committed so far.</Empty>
      ) : (
        <Table headings={['Place', 'Column', 'Reason', 'Record']}>
          {rejects.map(({ source, line, column, reason, text }) => (
            <tr key={`${source} ${line}`}>
              <td class="prose muted">{[source, line].filter(Boolean).join(':') || '–'}</td>
              <td>{column ?? '–'}</td>
              <td class="prose">{reason}</td>
              <td>{text === null ? '–' : <pre>{text}</pre>}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  )
}
