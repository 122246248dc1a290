import type { Progress } from '@etl/core'
import { count, duration, printable } from './text.js'

const REDRAW_MS = 100
const BAR_WIDTH = 24

/** Messages on stderr, above a progress line that only a terminal gets. */
export class Terminal {
  private readonly running = new Map<string, Progress>()
  private drawnAt = 0
  private isDrawn = false

  constructor(private readonly stream: Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'columns'> = process.stderr) {}

  say(message: string): void {
    this.clear()
    this.stream.write(`${message.split('\n').map(printable).join('\n')}\n`)
  }

  show(pipeline: string, progress: Progress): void {
    this.running.set(pipeline, progress)
    if (!this.stream.isTTY || performance.now() - this.drawnAt < REDRAW_MS) return
    this.drawnAt = performance.now()
    const line = [...this.running].map(
      ([name, latest]) => `${printable(name)} ${describe(latest, this.running.size === 1)}`,
    )
    this.stream.write(`\r${line.join(' | ').slice(0, (this.stream.columns || 80) - 1)}\x1b[K`)
    this.isDrawn = true
  }

  end(pipeline: string): void {
    this.running.delete(pipeline)
    this.clear()
  }

  clear(): void {
    if (this.isDrawn) this.stream.write('\r\x1b[K')
    this.isDrawn = false
  }
}

function describe({ rowsRead, fraction, seconds }: Progress, hasRoom: boolean): string {
  const filled = Math.round(Math.min(fraction ?? 0, 1) * BAR_WIDTH)
  const parts = [
    fraction !== undefined && hasRoom && '█'.repeat(filled) + '░'.repeat(BAR_WIDTH - filled),
    `${count(rowsRead)} rows`,
    hasRoom && `${count(rowsRead / seconds)}/s`,
    fraction && `${duration((seconds * (1 - fraction)) / fraction)} left`,
  ]
  return parts.filter(Boolean).join('  ')
}
