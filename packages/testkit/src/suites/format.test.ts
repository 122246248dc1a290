import { batchToRows } from '@etl/columns'
import type { FormatReader, FormatWriter, Row } from '@etl/plugin-api'
import { configOf, leakTimer, suiteOf, testFaults } from '../broken.fixture.js'
import type { Report } from '../report.js'
import { checkFormat } from './format.js'

const FAULTS: Record<string, string> = {
  'all types': 'trims strings',
  'no rows': 'reads an empty file as a row',
  'several chunks': 'puts nothing between chunks',
  'resume from every position': 'ignores its position',
  'forwards only': 'reads its head twice',
  'a file that grew': 'takes its last position to mean finished',
  'nothing left open': 'leaves a timer running',
  'exact or refused': 'writes null for NaN',
  appending: 'claims appends with no end to its last line',
}

const FILE_BYTES = 1024 * 1024

// The format is a JSON object on each line.
function check(fault?: string): Promise<Report> {
  const reader = (): FormatReader => ({
    grows: true,
    async *read(file, { position }) {
      if (position === 'finished') return
      leakTimer(fault)
      if (fault === 'reads its head twice') await file.read(new Uint8Array(1), 0)
      const start = fault === 'ignores its position' ? 0 : Number(position ?? 0)
      const bytes = Buffer.alloc(FILE_BYTES)
      const size = await file.read(bytes, start)
      const lines = bytes.toString('utf8', 0, size).split('\n').filter(Boolean)
      yield size === 0 && fault === 'reads an empty file as a row'
        ? [{ id: null }]
        : lines.map((line): Row => JSON.parse(line))
      yield {
        kind: 'position',
        position: fault === 'takes its last position to mean finished' ? 'finished' : start + size,
      }
    },
  })

  function spell(_key: string, value: unknown): unknown {
    if (Number.isNaN(value) && fault !== 'writes null for NaN') throw new Error('JSON has no NaN')
    if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`
    if (typeof value === 'bigint' || value === Infinity || value === -Infinity) return String(value)
    return typeof value === 'string' && fault === 'trims strings' ? value.trim() : value
  }
  const isUnended = fault === 'puts nothing between chunks' || fault === 'claims appends with no end to its last line'
  const writer = (): FormatWriter => ({
    extension: '.lines',
    appends: true,
    encode(batches) {
      const lines = batches.flatMap(batchToRows).map((row) => JSON.stringify(row, spell))
      return { bytes: [Buffer.from(lines.join('\n') + (isUnended ? '' : '\n'))] }
    },
    frame: () => ({}),
  })

  const suite = suiteOf(fault, { kind: 'reader', create: reader }, { kind: 'writer', create: writer })
  return checkFormat({ ...suite, reader: configOf('rows'), writer: configOf('rows'), refuses: ['nan'] })
}

testFaults(FAULTS, check, [' (reader)', ' (writer)'])
