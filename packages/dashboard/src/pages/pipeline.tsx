import type { VNode } from 'preact'
import { path } from '../data/api.js'
import { useLiveRun } from '../data/events.js'
import type { Graph, Pipeline, Run } from '../data/shapes.js'
import { useResource } from '../data/use-resource.js'
import { Figures } from '../parts/figures.js'
import { PipelineGraph } from '../parts/graph.js'
import { describes } from '../parts/graph-layout.js'
import { History } from '../parts/history.js'
import { runAddress } from '../parts/links.js'
import { Card, Loaded, Page, Problem } from '../parts/page.js'
import { RunButton } from '../parts/run-button.js'
import { Schedule } from '../parts/schedule.js'
import { RunStatus, Status } from '../parts/status.js'
import { When } from '../parts/time.js'

export function PipelinePage({ name }: { name: string }): VNode {
  const resource = useResource<Pipeline>(path`pipelines/${name}`)
  const { data } = resource
  const button = data && data.status !== 'broken' && <RunButton pipeline={name} current={data.current_run} isPrimary />
  return (
    <Page title={name} about={data && <Facts pipeline={data} />} aside={button}>
      <Loaded from={resource}>
        {({ file, status, load_error, graph, current_run, last_run }) => (
          <>
            <Problem
              title={`${file} has a fault${status === 'broken' ? '' : ', so its last good version runs'}`}
              message={load_error?.message}
            />
            {!current_run && last_run?.status === 'failed' && (
              <Problem title="The last run failed" message={last_run.error?.message} />
            )}
            {graph && <Flow graph={graph} read={current_run ?? last_run} />}
            <History pipeline={name} />
          </>
        )}
      </Loaded>
    </Page>
  )
}

function Facts({ pipeline }: { pipeline: Pipeline }): VNode {
  const { status, file, graph, next_run } = pipeline
  return (
    <>
      <Status of={status} />
      <span>{file}</span>
      {graph && <Schedule pipeline={pipeline} />}
      {next_run && (
        <span>
          Next run <When at={next_run} />
        </span>
      )}
    </>
  )
}

function Flow({ graph, read }: { graph: Graph; read?: Run }): VNode {
  const run = useLiveRun(read)
  const aside = run && (
    <span class="inline">
      <RunStatus run={run} />
      <a href={runAddress(run)}>
        Started <When at={run.started_at} />
      </a>
    </span>
  )
  return (
    <Card title="Flow" aside={aside}>
      <PipelineGraph graph={graph} run={run && describes(run, graph) ? run : undefined} />
      {run && <Figures run={run} />}
    </Card>
  )
}
