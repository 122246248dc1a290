import {
  type BuildOptions,
  type Definition,
  type PipelineFile,
  type RunOptions,
  runGroup,
  runPipeline,
} from '@etl/core'
import { conclude, summarize } from '../output/summary.js'
import type { Session } from '../session.js'

interface RunFlags extends Pick<RunOptions, 'once' | 'fullRefresh'> {
  readonly name?: string
}

export async function run(session: Session, file: string, { name, ...options }: RunFlags): Promise<number> {
  return runAll(session, await session.load(file, name), async (definition) => ({
    ...options,
    ...(await session.buildOptions(definition, true)),
  }))
}

/** Runs pipelines with progress, a summary for each, and the exit code of the first that failed. */
export async function runAll(
  session: Session,
  file: PipelineFile,
  optionsOf: (definition: Definition) => Promise<BuildOptions & RunOptions>,
): Promise<number> {
  const { flags, terminal, signal } = session
  const catalog = await session.catalog()
  const start = performance.now()
  if (file.pipelines.some(({ config }) => Object(config).sink?.path === '-')) session.results = process.stderr

  const outcomes = await runGroup(file, async (definition) => {
    const result = await runPipeline(catalog, definition, {
      ...(await optionsOf(definition)),
      signal,
      threads: flags.threads,
      onProgress: flags.quiet ? undefined : (progress) => terminal.show(definition.name, progress),
    }).finally(() => terminal.end(definition.name))
    summarize(session, result)
    return result
  })
  return conclude(session, outcomes, Math.round(performance.now() - start) / 1000)
}
