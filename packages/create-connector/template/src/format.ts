// A line for each row, written as a URL's query: `id=1&name=Ada`. A null is left out.
import { formatValue, getValue } from '@etl/columns'
import { type Batch, defineComponent, definePlugin, EtlError } from '@etl/plugin-api'
import { description, name, version } from '../package.json'

const EXTENSION = '.qs'
const LONGEST_LINE = 1024 * 1024
const locate = (path: string): Record<string, never> | undefined => (path.endsWith(EXTENSION) ? {} : undefined)

const reader = defineComponent({
  kind: 'reader',
  type: 'my_type',
  summary: 'A URL query on each line',
  locate,
  create: () => ({
    async *read(file, { position = 0 }) {
      // The position is the offset of the first byte that is not yet a row. `held` is the bytes from there on.
      let offset = Number(position)
      let held = Buffer.alloc(0)
      for (let isLast = false; !isLast; ) {
        const block = Buffer.alloc(LONGEST_LINE)
        const count = await file.read(block, offset + held.length)
        isLast = count < block.length
        held = Buffer.concat([held, block.subarray(0, count)])
        const end = isLast ? held.length : held.lastIndexOf('\n') + 1
        if (end === 0 && !isLast) {
          throw new EtlError({ code: 'data.long_line', reason: 'a line is over 1 MB', place: { source: file.path } })
        }
        const lines = held.toString('utf8', 0, end).split(/\r?\n/)
        if (lines.at(-1) === '') lines.pop()
        yield lines.map((line) => Object.fromEntries(new URLSearchParams(line)))
        offset += end
        held = held.subarray(end)
        yield { kind: 'position', position: offset, offset }
      }
    },
  }),
})

function linesOf({ schema, columns, length }: Batch): string {
  let lines = ''
  for (let row = 0; row < length; row++) {
    const query = new URLSearchParams()
    for (const [at, { name, type }] of schema.fields.entries()) {
      const value = getValue(type, columns[at], row)
      if (value !== null) query.append(name, formatValue(value, type))
    }
    lines += `${query}\n`
  }
  return lines
}

const writer = defineComponent({
  kind: 'writer',
  type: 'my_type',
  summary: 'A URL query on each line',
  locate,
  create: () => ({
    extension: EXTENSION,
    text: true,
    appends: true,
    encode: (batches) => ({ bytes: batches.map((batch) => new TextEncoder().encode(linesOf(batch))) }),
    // A header or footer would go here.
    frame: () => ({}),
  }),
})

export default definePlugin({ name, version, description, components: [reader, writer] })
