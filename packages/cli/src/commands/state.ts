import { table } from '../output/text.js'
import type { Session } from '../session.js'

const WIDEST_CELL = 100

export async function show(session: Session, file: string, { name }: { name?: string }): Promise<void> {
  const pipelines = await session.inspect(file, name, async (pipeline) => {
    const { keptIn, records, source } = await pipeline.state()
    const renamed = records.map(({ updatedAt, ...record }) => ({ ...record, updated_at: updatedAt }))
    return { name: pipeline.name, kept_in: keptIn, records: renamed, source }
  })

  const sections = pipelines.map(({ name: pipeline, kept_in: keptIn, records, source = {} }) => {
    const rows = records.map(({ id, status, updated_at, cursor, error }) => [
      id,
      status,
      updated_at,
      error ?? JSON.stringify(cursor ?? null),
    ])
    const facts = Object.entries(source).map(([fact, value]) => [
      fact,
      typeof value === 'string' ? value : JSON.stringify(value),
    ])
    return [
      rows.length > 0 ? `${pipeline}: kept in the ${keptIn}` : `${pipeline}: no saved positions`,
      rows.length > 0 && table([['id', 'status', 'updated', 'position or error'], ...rows], WIDEST_CELL),
      table(facts),
    ]
  })
  session.print({ pipelines }, () => sections.map((lines) => lines.filter(Boolean).join('\n')).join('\n\n'))
}

export async function clear(session: Session, file: string, { name }: { name?: string }): Promise<void> {
  const cleared = await session.inspect(file, name, (pipeline) => pipeline.clearState().then(() => pipeline.name))
  session.print({ cleared }, () => `Cleared the state of ${cleared.join(', ')}. The next run reads from the start.`)
}
