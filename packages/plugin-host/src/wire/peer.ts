import type { Duplex } from 'node:stream'
import { toFailure } from '@etl/core/edge'
import { EtlError, type Failure } from '@etl/plugin-api'
import { Inflow, Outflow } from './flow.js'
import { frameReader, writeFrame } from './frames.js'

type Handler = (args: unknown[]) => unknown

type Message =
  | { readonly kind: 'call'; readonly id: number; readonly target: number; args: unknown[]; streams: boolean }
  | { readonly kind: 'item'; readonly id: number; readonly value: unknown }
  | { readonly kind: 'done'; readonly id: number; readonly value?: unknown; readonly failure?: Failure }
  | { readonly kind: 'credit'; readonly id: number; readonly bytes: number }
  | { readonly kind: 'stop' | 'abort' | 'release'; readonly id: number }
  | { readonly kind: 'beat' }

interface Call {
  resolve(value: unknown): void
  reject(error: unknown): void
  readonly inflow?: Inflow
}

/** The id of the first function that a peer lends. */
export const FIRST_LENT = 0

/** One end of a connection between two processes. Each end lends functions and signals that the other may use. */
export class Peer {
  private readonly lent = new Map<number, Handler>()
  private readonly calls = new Map<number, Call>()
  private readonly outflows = new Map<number, Outflow>()
  private readonly lentSignals = new WeakMap<AbortSignal, number>()
  private readonly borrowedSignals = new Map<number, AbortController>()
  private readonly forgotten = new FinalizationRegistry<number>((id) => this.send({ kind: 'release', id }))
  private nextId = FIRST_LENT
  private ended?: Error

  constructor(
    private readonly stream: Duplex,
    /** How what a lent function throws is told to the other end. */
    private readonly describe: (error: unknown) => Failure = toFailure,
  ) {
    const feed = frameReader((message, size) => this.receive(message as Message, size))
    stream.on('data', (chunk) => {
      try {
        feed(chunk)
      } catch (error) {
        stream.destroy(error as Error)
      }
    })
  }

  lend(handler: Handler): number {
    this.lent.set(this.nextId, handler)
    return this.nextId++
  }

  /** The other end may forget its function once `proxy` is collected here. */
  borrow<F extends object>(id: number, proxy: F): F {
    this.forgotten.register(proxy, id)
    return proxy
  }

  /** Returns undefined for a signal that is already aborted. */
  lendSignal(signal: AbortSignal): number | undefined {
    if (signal.aborted) return undefined
    const known = this.lentSignals.get(signal)
    if (known !== undefined) return known
    const id = this.nextId++
    this.lentSignals.set(signal, id)
    signal.addEventListener('abort', () => this.send({ kind: 'abort', id }), { once: true })
    return id
  }

  borrowSignal(id: number | undefined): AbortSignal {
    if (id === undefined) return AbortSignal.abort()
    const controller = this.borrowedSignals.get(id) ?? new AbortController()
    this.borrowedSignals.set(id, controller)
    return controller.signal
  }

  call(target: number, args: unknown[], inflow?: Inflow, id = this.nextId++): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended
      this.send({ kind: 'call', id, target, args, streams: inflow !== undefined })
      this.calls.set(id, { resolve, reject, inflow })
    })
  }

  /** Calls a function that returns an iterable. The other end runs ahead, by a bounded number of bytes. */
  iterate(target: number, args: unknown[]): AsyncGenerator<unknown> {
    const id = this.nextId++
    const inflow = new Inflow()
    const done = this.call(target, args, inflow, id).finally(() => inflow.end())
    const settled = done.catch(() => {})
    const send = this.send.bind(this)
    return (async function* () {
      try {
        yield* inflow.read((bytes) => send({ kind: 'credit', id, bytes }))
        await done
      } finally {
        send({ kind: 'stop', id })
        await settled
      }
    })()
  }

  beat(): void {
    this.send({ kind: 'beat' })
  }

  /** The other end is gone: every call fails with this error, from now on too. */
  end(error: Error): void {
    this.ended ??= error
    for (const call of this.calls.values()) call.reject(this.ended)
    for (const outflow of this.outflows.values()) outflow.stop()
    for (const controller of this.borrowedSignals.values()) controller.abort(this.ended)
    this.calls.clear()
    this.lent.clear()
  }

  private send(message: Message): number {
    return this.stream.writable ? writeFrame(this.stream, message) : 0
  }

  private receive(message: Message, size: number): void {
    if (message.kind === 'beat') return
    const { id } = message
    switch (message.kind) {
      case 'call':
        this.answer(message).catch((error) => this.send({ kind: 'done', id, failure: this.describe(error) }))
        break
      case 'item':
        this.calls.get(id)?.inflow?.add(message.value, size)
        break
      case 'done':
        if (message.failure) this.calls.get(id)?.reject(new EtlError(message.failure))
        else this.calls.get(id)?.resolve(message.value)
        this.calls.delete(id)
        break
      case 'credit':
        this.outflows.get(id)?.credit(message.bytes)
        break
      case 'stop':
        this.outflows.get(id)?.stop()
        break
      case 'abort':
        this.borrowedSignals.get(id)?.abort()
        this.borrowedSignals.delete(id)
        break
      case 'release':
        this.lent.delete(id)
    }
  }

  private async answer({ id, target, args, streams }: Extract<Message, { kind: 'call' }>): Promise<void> {
    const result = (this.lent.get(target) as Handler)(args)
    const value = await (streams ? this.pour(id, result as AsyncIterable<unknown>) : result)
    this.send({ kind: 'done', id, value })
  }

  private async pour(id: number, values: AsyncIterable<unknown>): Promise<void> {
    const outflow = new Outflow()
    this.outflows.set(id, outflow)
    try {
      for await (const value of values) {
        await outflow.sent(this.send({ kind: 'item', id, value }))
        if (outflow.isStopped) return
      }
    } finally {
      this.outflows.delete(id)
    }
  }
}
