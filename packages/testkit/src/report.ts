import { Bench, type Suite } from './bench.js'
import { inTime } from './waiting.js'

/** Throws when the connector is wrong. Returns a reason when the check does not apply to it. */
export type Check = (bench: Bench) => Promise<string | undefined> | Promise<void>

/** The names of the checks, and for those that did not pass, why. */
export interface Report {
  readonly passed: readonly string[]
  readonly skipped: Readonly<Record<string, string>>
  readonly failed: Readonly<Record<string, string>>
}

export class ConformanceError extends Error {
  override readonly name = 'ConformanceError'

  constructor(
    subject: string,
    readonly report: Report,
    options: ErrorOptions,
  ) {
    const failed = Object.entries(report.failed)
    const lines = [
      `The ${subject} failed ${failed.length} of ${failed.length + report.passed.length} checks.`,
      ...failed.map(([check, reason]) => `  ✗ ${check}: ${reason.replaceAll('\n', '\n      ')}`),
      ...report.passed.map((check) => `  ✓ ${check}`),
      ...Object.entries(report.skipped).map(([check, reason]) => `  - ${check}: ${reason}`),
    ]
    super(lines.join('\n'), options)
  }
}

/** Runs every check, each on instances of its own, and throws one error for all that failed. */
export async function runChecks(subject: string, suite: Suite, checks: Record<string, Check>): Promise<Report> {
  const passed: string[] = []
  const skipped: Record<string, string> = {}
  const failed: Record<string, string> = {}
  let cause: unknown
  for (const [name, check] of Object.entries(checks)) {
    const bench = new Bench(suite)
    const limit = bench.checkMs
    try {
      const reason = await inTime<unknown>(check(bench), limit, 'the check did not end')
      await inTime(bench.close(), limit, 'close() did not end')
      if (typeof reason === 'string') skipped[name] = reason
      else passed.push(name)
    } catch (error) {
      cause ??= error
      failed[name] = error instanceof Error ? error.message : String(error)
      // The first error says more than one that follows from it.
      await inTime(bench.close(), limit, 'close() did not end').catch(() => {})
    }
  }
  const report = { passed, skipped, failed }
  if (Object.keys(failed).length > 0) throw new ConformanceError(subject, report, { cause })
  return report
}
