import { requireField } from '@etl/columns'
import { EtlError, type Schema } from '@etl/plugin-api'

/** Where an option stands, from the processor's own options down. */
export type Path = readonly (string | number)[]

export function mistake(cause: string, path: Path, reason: string, hint: string): EtlError {
  return new EtlError({ code: `config.${cause}`, reason, place: { path }, hint })
}

/** The index of each named column. Names that differ only in letter case may not mean the same one. */
export function requireFields(
  schema: Schema,
  names: readonly string[],
  pathOf: (name: string, at: number) => Path,
): number[] {
  const indexes = names.map((name, at) => requireField(schema, name, pathOf(name, at)))
  const again = indexes.findIndex((index, at) => indexes.indexOf(index) < at)
  if (again < 0) return indexes
  const reason = `column ${JSON.stringify(schema.fields[indexes[again]].name)} is named twice`
  throw mistake('repeated_column', pathOf(names[again], again), reason, 'Name it once.')
}
