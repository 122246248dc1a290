import type { Component, ConfigSchema } from '@etl/plugin-api'
import { expect, onTestFinished, test } from 'vitest'
import type { Suite } from './bench.js'
import { ConformanceError, type Report } from './report.js'

/** Leaves 500 ms for stopping, so that the connectors that never stop fail soon. */
const timeoutMs = 5000
const TOKEN = 'canary-token'

/** Faults that any kind of component can have, by the check that finds them. */
const DESCRIPTOR_FAULTS = {
  'unknown options': 'takes any option',
  'secrets marked': 'does not mark its token',
  'worker module': 'names a worker module without create',
} as const

export type Options = { readonly table: string; readonly token: string }

/** A suite for components of type `memory`, whose options are `table` and `token`. */
export function suiteOf(fault: string | undefined, ...components: Omit<Component, 'type'>[]): Suite {
  const validate = (value: unknown): ReturnType<ConfigSchema['~standard']['validate']> => {
    const isKnown = Object.keys(value as object).every((key) => key === 'table' || key === 'token')
    return isKnown || fault === 'takes any option' ? { value } : { issues: [{ message: 'unknown option' }] }
  }
  const common = {
    type: 'memory',
    config: { '~standard': { version: 1, vendor: 'test', validate } },
    secrets: fault === 'does not mark its token' ? [] : ['token'],
    worker: fault === 'names a worker module without create' ? 'node:os' : undefined,
  } as const
  const plugin = { name: 'memory', version: '1', components: components.map((own) => ({ ...common, ...own })) }
  return { plugins: [plugin], timeoutMs }
}

export function configOf(table: string): Options & { type: string } {
  return { type: 'memory', table, token: TOKEN }
}

export function identityOf({ table, token }: Options, fault?: string): string {
  return fault === 'has its token in its identity' ? token : table
}

export function leakTimer(fault?: string): void {
  if (fault !== 'leaves a timer running') return
  const timer = setInterval(() => {}, 1000)
  onTestFinished(() => clearInterval(timer))
}

export function waitForAbort(signal: AbortSignal, fault?: string): Promise<never> {
  return new Promise((_, reject) => {
    if (fault !== 'ignores its signal') signal.addEventListener('abort', () => reject(signal.reason))
  })
}

/** Shows that sound connectors pass, that every check has a fault, and that it catches it. Each suffix names a component. */
export function testFaults<Fault extends string>(
  own: Readonly<Record<string, Fault>>,
  check: (fault?: Fault) => Promise<Report>,
  suffixes = [''],
): void {
  const shared = suffixes.flatMap((suffix) =>
    Object.entries(DESCRIPTOR_FAULTS).map(([name, fault]) => [name + suffix, fault]),
  )
  const faults: typeof own = { ...own, ...Object.fromEntries(shared) }
  test('a sound one passes, and there is a broken one for every check', async () => {
    const { passed, skipped } = await check()
    expect([...passed, ...Object.keys(skipped)].sort()).toEqual(Object.keys(faults).sort())
  })

  test.each(Object.entries(faults))('"%s" catches one that %s', async (name, fault) => {
    const error = await check(fault).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(ConformanceError)
    expect(error.message).toContain(`✗ ${name}: `)
    expect(error.report.passed.length).toBeGreaterThan(0)
  })
}
