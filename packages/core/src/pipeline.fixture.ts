import { batchToRows } from '@etl/columns'
import { defineComponent, EtlError } from '@etl/plugin-api'
import { createCatalog } from './registry/catalog.js'

export const pluginOf = (name, ...components) => ({ name, version: '1.0.0', components })
export const catalogOf = (...components) => createCatalog([pluginOf('test', ...components.map(defineComponent))])
export const noCatalog = catalogOf()

export const passingFault = () => new EtlError({ code: 'test.lost', reason: 'connection lost', retryable: true })

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('it did not fail')),
    (error) => error,
  )

/** A target with transactions. `step` hears of each step, and may throw. */
export function memoryTarget(delivery, step = (_name) => {}) {
  const target = { rows: [], tables: [], commits: 0, state: undefined }
  const staged = new Map()
  let receipts = 0
  const apply = ({ rows, replace }) => {
    target.rows = [...(replace ? [] : target.rows), ...rows]
    target.commits++
  }
  const begin = ({ replace }) => {
    const rows = []
    let receipt = 0
    return {
      open: (layouts) => target.tables.push(...layouts.map(({ schema }) => schema)),
      write({ data }) {
        step('write')
        rows.push(...data.flatMap(batchToRows))
      },
      abort: () => staged.delete(receipt),
      ...(delivery === 'staged'
        ? {
            prepare() {
              step('prepare')
              receipt = ++receipts
              staged.set(receipt, { rows, replace })
              return receipt
            },
          }
        : {
            commit(checkpoint) {
              step('before commit')
              apply({ rows, replace })
              const kept = checkpoint?.reset ? [] : (target.state?.records ?? [])
              const records = new Map([...kept, ...(checkpoint?.records ?? [])].map((record) => [record.id, record]))
              if (checkpoint) target.state = { header: checkpoint.header, records: [...records.values()] }
              step('after commit')
            },
          }),
    }
  }
  const sink = {
    delivery,
    begin,
    recover: () => target.state,
    readState: () => target.state,
    clearState() {
      target.state = undefined
    },
    publish(receipt) {
      step('before publish')
      if (staged.has(receipt)) apply(staged.get(receipt))
      staged.delete(receipt)
      step('after publish')
    },
    sweep: () => staged.clear(),
  }
  return Object.assign(target, { sink })
}

/** Yields the numbers below `count` in pages of ten, each with its position. */
export function numbers(count, reads = 'incremental') {
  return {
    reads,
    async *read({ position = 0 }) {
      for (let start = position; start < count; start += 10) {
        const end = Math.min(start + 10, count)
        yield Array.from({ length: end - start }, (_, index) => ({ n: start + index }))
        yield { kind: 'position', position: end }
      }
    },
  }
}
