import { formatColumn, isValid, type TextColumn } from '@etl/columns'
import type { Batch } from '@etl/plugin-api'

const BACKSLASH = 0x5c
const TAB = 0x09
const NEWLINE = 0x0a
/** For each byte, the letter that stands for it after a backslash, or 0. */
const ESCAPES = Object.assign(new Uint8Array(256), { [TAB]: 0x74, [NEWLINE]: 0x6e, 13: 0x72, [BACKSLASH]: BACKSLASH })
const NULL_LETTER = 0x4e

/** Rows of a text COPY, for tables with a type that only the server can parse. */
export function encodeText({ schema, columns, length }: Batch): Uint8Array {
  const texts = schema.fields.map(({ type }, at) => formatColumn(type, columns[at], length) as TextColumn)
  const out = new Uint8Array(
    texts.reduce((sum, { offsets }) => sum + 2 * (offsets[length] - offsets[0]) + 3 * length, 0),
  )
  let to = 0
  for (let row = 0; row < length; row++) {
    for (const text of texts) {
      const { values, offsets } = text
      if (isValid(text, row)) {
        for (let from = offsets[row]; from < offsets[row + 1]; from++) {
          const letter = ESCAPES[values[from]]
          if (letter) out[to++] = BACKSLASH
          out[to++] = letter || values[from]
        }
      } else {
        out[to++] = BACKSLASH
        out[to++] = NULL_LETTER
      }
      out[to++] = TAB
    }
    out[to - 1] = NEWLINE
  }
  return out.slice(0, to)
}
