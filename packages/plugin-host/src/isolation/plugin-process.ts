import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'
import type { Log } from '@etl/core'
import { FIRST_LENT, Peer } from '../wire/peer.js'
import { BEAT_MS, CALLS_FD, LAST_WORDS_FD, type Service, serviceCodec } from './contract.js'
import { commandOf, crashOf, type Program, silence } from './program.js'

const LONGEST_LINE = 16 * 1024
// How long the pipes of a process that has ended get to empty.
const DRAIN_MS = 500

/** A plugin's process. However it ends, every call to it fails with an error that names the plugin. */
export class PluginProcess {
  readonly service: Promise<Service>
  readonly ended: Promise<void>
  isRunning = true
  /** Hears what the plugin prints. */
  log?: Log
  private readonly child: ChildProcess
  private lastWords = ''

  constructor(private readonly program: Program) {
    const { args, env } = commandOf(program, 'serve')
    // In a process group of its own, so that what it starts ends with it.
    this.child = spawn(process.execPath, args, { env, detached: true, stdio: ['ignore', ...Array(4).fill('pipe')] })
    const calls = this.child.stdio[CALLS_FD] as Socket
    const peer = new Peer(calls)
    // Its own exit, which usually follows, says more than a broken pipe does.
    calls.on('error', () => setTimeout(() => this.kill(), DRAIN_MS).unref())
    this.listen()
    const pulse = this.watchPulse(calls)

    this.ended = new Promise((resolve) => {
      const end = (code: number | null, signal: NodeJS.Signals | null): void => {
        clearInterval(pulse)
        peer.end(crashOf(program, { lastWords: this.lastWords, code, signal }))
        resolve()
      }
      this.child.on('close', end).on('error', (error) => {
        this.isRunning = false
        this.lastWords = `could not be started: ${error.message}`
        end(null, null)
      })
    })
    this.child.on('exit', () => {
      this.kill()
      this.isRunning = false
      setTimeout(() => {
        for (const pipe of this.child.stdio) pipe?.destroy()
      }, DRAIN_MS).unref()
    })
    this.service = peer.call(FIRST_LENT, []).then((packed) => serviceCodec.unpack(packed, peer))
    this.service.catch(() => {})
  }

  /** For calls that take no time in a sound plugin. One that never settles ends the process. */
  async promptly<T>(call: (service: Service) => T | Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.kill(silence(this.program)), this.program.timeoutSeconds * 1000)
    try {
      return await call(await this.service)
    } finally {
      clearTimeout(timer)
    }
  }

  stop(): Promise<void> {
    this.kill('was stopped')
    return this.ended
  }

  private kill(reason = ''): void {
    const { pid } = this.child
    if (!this.isRunning || pid === undefined) return
    this.lastWords ||= reason
    try {
      process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL')
    } catch {
      // Nothing of it is left.
    }
  }

  private listen(): void {
    const { stdout, stderr, stdio } = this.child
    ;(stdio[LAST_WORDS_FD] as Readable).setEncoding('utf8').on('data', (text) => (this.lastWords ||= text))
    for (const output of [stdout, stderr] as Readable[]) {
      onLines(output, (line) => {
        if (line.includes('JavaScript heap out of memory'))
          this.lastWords ||= `used more than ${this.program.memoryMb} MB of memory`
        this.log?.('info', `${this.program.name}: ${line}`)
      })
    }
  }

  /** Counts ticks and not time, so that a host which was itself busy or asleep does not blame the plugin. */
  private watchPulse(calls: Socket): NodeJS.Timeout {
    let missed = 0
    calls.on('data', () => (missed = 0))
    return setInterval(() => {
      if (++missed * BEAT_MS > this.program.timeoutSeconds * 1000) this.kill(silence(this.program))
    }, BEAT_MS)
  }
}

/** Only whole lines pass, since a secret that was cut in two would not be hidden. */
function onLines(output: Readable, hear: (line: string) => void): void {
  let partial = ''
  output.setEncoding('utf8').on('data', (text: string) => {
    const lines = (partial + text).split('\n')
    partial = (lines.pop() as string).slice(0, LONGEST_LINE)
    for (const line of lines) if (line) hear(line.length < LONGEST_LINE ? line : '(a very long line was left out)')
  })
}
