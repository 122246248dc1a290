import { expect, test } from 'vitest'
import type { Step } from '../data/shapes.js'
import { layOut } from './graph-layout.js'

function drawn(steps: Step[]): string[] {
  return layOut({ source: 'file', steps, sink: 'sql' }).map(
    ({ type, column, lane, parents }) =>
      `${type} at ${column},${lane} after ${parents.map((one) => one.type).join(' ')}`,
  )
}

test('without processors the source leads to the sink', () => {
  expect(drawn([])).toEqual(['file at 0,0 after ', 'sql at 1,0 after file'])
})

test('each produced table gets a lane, and only their ends reach the sink', () => {
  const steps = [
    { type: 'filter', from: 'source', to: 'source' },
    { type: 'orders', from: 'source', to: 'orders' },
    { type: 'customers', from: 'source', to: 'customers' },
    { type: 'mask', from: 'customers', to: 'customers' },
  ]
  expect(drawn(steps).slice(1)).toEqual([
    'filter at 1,0 after file',
    'orders at 2,0 after filter',
    'customers at 2,1 after filter',
    'mask at 3,1 after customers',
    'sql at 4,0 after orders mask',
  ])
})
