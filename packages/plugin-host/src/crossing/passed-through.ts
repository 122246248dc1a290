import type { Batch, Column } from '@etl/plugin-api'

/** A step's output, in which each column that passed through is just its index in the input. */
export interface Abridged extends Omit<Batch, 'columns'> {
  readonly columns: readonly (Column | number)[]
}

/**
 * Spares the columns that a step leaves alone their way back. Call it before the step, and its result after. The bytes
 * are compared too: a step that writes into its input breaks the contract, but must not have its work undone.
 */
export function abridger(input: Batch): (output: Batch) => Abridged {
  const before = input.columns.map((column) => bytesOf(column).map((bytes) => Buffer.from(bytes)))
  const originals = [...input.columns]
  function abridge(column: Column): Column | number {
    const index = originals.indexOf(column)
    const now = bytesOf(column)
    const isSame = now.length === before[index]?.length && now.every((bytes, at) => before[index][at].equals(bytes))
    return isSame ? index : column
  }
  return (output) => ({ ...output, columns: output.columns.map(abridge) })
}

export function restore(output: Abridged, input: Batch): Batch {
  const columns = output.columns.map((column) => (typeof column === 'number' ? input.columns[column] : column))
  return { ...output, columns }
}

function bytesOf({ values, offsets, validity, unchanged, before }: Column): Uint8Array[] {
  const own = [values, offsets, validity, unchanged].map((view) =>
    view ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : new Uint8Array(0),
  )
  return before ? [...own, ...bytesOf(before)] : own
}
