import { afterEach, expect, test, vi } from 'vitest'
import { Timetable } from './timetable.js'

afterEach(() => void vi.useRealTimers())

function firings(from: string, hours: number, schedule: string[], timezone = 'Europe/Berlin'): string[] {
  vi.useFakeTimers({ now: new Date(from) })
  const times: string[] = []
  const timetable = new Timetable(() => times.push(new Date().toISOString().slice(5, 16)))
  timetable.set(new Map([['p', { schedule, timezone }]]))
  vi.advanceTimersByTime(hours * 3_600_000)
  return times
}

test('a daily run happens once on the day that the clocks go back, and once on the day that they go forward', () => {
  const days = (from: string): string[] => firings(from, 72, ['30 2 * * *']).map((time) => time.slice(0, 5))
  expect(days('2025-10-24T12:00Z')).toEqual(['10-25', '10-26', '10-27'])
  expect(days('2025-03-28T12:00Z')).toEqual(['03-29', '03-30', '03-31'])
})

test('a frequent run keeps its pace through the hour that repeats', () => {
  expect(firings('2025-10-25T23:50Z', 2.5, ['*/30 * * * *']).map((time) => time.slice(6))).toEqual([
    '00:00',
    '00:30',
    '01:00',
    '01:30',
    '02:00',
  ])
})

test('two patterns that name the same moment make one run', () => {
  expect(firings('2025-06-01T00:10Z', 1, ['0 * * * *', '*/30 * * * *'])).toEqual(['06-01T00:30', '06-01T01:00'])
})

test("an hourly run follows its zone's own full hour", () => {
  expect(firings('2025-06-01T00:10Z', 1, ['0 * * * *'], 'Asia/Kathmandu')).toEqual(['06-01T00:15'])
  expect(firings('2025-06-01T00:10Z', 1, ['0 * * * *'], 'UTC')).toEqual(['06-01T01:00'])
})
