import { typeName } from '@etl/columns'
import { printable } from '../output/text.js'
import type { Session } from '../session.js'

export async function validate(session: Session, file: string): Promise<void> {
  const pipelines = (await session.load(file)).pipelines.map(({ name }) => name)
  session.print({ status: 'valid', pipelines }, () => `${file} is valid.`)
}

export async function check(session: Session, file: string, { name }: { name?: string }): Promise<void> {
  const pipelines = await session.inspect(file, name, async (pipeline) => {
    const { tables, ...delivery } = await pipeline.check(session)
    const described = tables.map(({ table, key, fields }) => ({
      table,
      key,
      columns: fields.map((field) => ({ name: field.name, type: typeName(field.type) })),
    }))
    return { name: pipeline.name, ...delivery, tables: described }
  })

  const lines = pipelines.flatMap((pipeline) => [
    `${pipeline.name}: ready`,
    ...pipeline.tables.map(
      ({ table, columns }) => `  ${table} (${columns.map((column) => `${column.name} ${column.type}`).join(', ')})`,
    ),
    `  Delivery: ${pipeline.guarantee}. ${pipeline.explanation}`,
  ])
  session.print({ status: 'ready', pipelines }, () => lines.map(printable).join('\n'))
}
