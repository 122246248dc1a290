import type { Field } from '@etl/plugin-api'

/**
 * What a split starts in. `lines`: a record on each line. `sequence`: records that may span lines. An array goes from
 * `array`, before its bracket, through `elements`, just after a record, to `closed`.
 */
export type Form = 'lines' | 'sequence' | 'array' | 'elements' | 'closed'

export interface SplitSpec {
  readonly path: string
  readonly line: number
  readonly form: Form
  /** It reaches the end of the file. */
  readonly last: boolean
  /** Types from the config and the target, for keys that are not in the schema yet. */
  readonly given: readonly Field[]
  /** Keys that are not in the schema are not wanted. */
  readonly closed: boolean
  /** Numbers stay text, as typed. */
  readonly asTyped: boolean
  readonly keepText: boolean
}
