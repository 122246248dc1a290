import type { Peer } from './peer.js'

/** How something that is more than plain data crosses to another process, and what stands for it there. */
export interface Codec<T = unknown> {
  pack(value: T, peer: Peer): unknown
  unpack(packed: unknown, peer: Peer): T
}

type Method = (...args: unknown[]) => unknown

export const data: Codec = { pack: (value) => value, unpack: (packed) => packed }

/** What a method returns by accident, such as a driver's result, may not be plain data and is never used. */
export const nothing: Codec = { pack: () => undefined, unpack: () => undefined }

export const signal: Codec<AbortSignal> = {
  pack: (value, peer) => peer.lendSignal(value),
  unpack: (packed, peer) => peer.borrowSignal(packed as number | undefined),
}

/** A function that is awaited. Arguments past those listed are plain data. */
export function method(result: Codec = data, ...parameters: Codec[]): Codec<Method> {
  return {
    pack: (call, peer) =>
      peer.lend(async (args) => result.pack(await call(...unpackAll(parameters, args, peer)), peer)),
    unpack: (id, peer) =>
      peer.borrow(id as number, async (...args: unknown[]) =>
        result.unpack(await peer.call(id as number, packAll(parameters, args, peer)), peer),
      ),
  }
}

/** A function that is awaited only to know that it is done. */
export const action = method(nothing)

/** A function that nobody waits for. */
export const notice: Codec<Method> = adapted(action, {
  arrived:
    (call) =>
    (...args) =>
      void (call(...args) as Promise<void>).catch(() => {}),
})

/** A function that returns an iterable of plain data. */
export function stream(...parameters: Codec[]): Codec<Method> {
  return {
    pack: (call, peer) => peer.lend((args) => call(...unpackAll(parameters, args, peer))),
    unpack: (id, peer) =>
      peer.borrow(id as number, (...args: unknown[]) => peer.iterate(id as number, packAll(parameters, args, peer))),
  }
}

/** For a member that its object does without in the other process. */
export const leftOut = undefined

type NamesOf<T> = T extends unknown ? keyof T : never

/** An object, by the members that it has. All must be listed, so that one added to the contract is not lost unseen. */
export function object<T>(members: { readonly [Name in NamesOf<T>]: Codec | typeof leftOut }): Codec<T> {
  const codecs = members as Readonly<Record<string, Codec>>
  return {
    pack(value, peer) {
      const packed: Record<string, unknown> = {}
      for (const [name, codec] of Object.entries(codecs)) {
        const member = Reflect.get(value as object, name)
        if (codec !== leftOut && member !== undefined)
          packed[name] = codec.pack(typeof member === 'function' ? member.bind(value) : member, peer)
      }
      return packed
    },
    unpack: (packed, peer) =>
      Object.fromEntries(
        Object.entries(packed as object).map(([name, member]) => [name, codecs[name].unpack(member, peer)]),
      ) as T,
  }
}

/** Changes a value's shape before it leaves, after it arrives, or both. */
export function adapted<T, Sent = T>(
  codec: Codec<Sent>,
  { leaving, arrived }: { leaving?(value: T): Sent; arrived?(value: Sent): T },
): Codec<T> {
  return {
    pack: (value, peer) => codec.pack(leaving ? leaving(value) : (value as unknown as Sent), peer),
    unpack(packed, peer) {
      const value = codec.unpack(packed, peer)
      return arrived ? arrived(value) : (value as unknown as T)
    },
  }
}

function packAll(codecs: readonly Codec[], args: readonly unknown[], peer: Peer): unknown[] {
  return args.map((value, at) => (codecs[at] ?? data).pack(value, peer))
}

function unpackAll(codecs: readonly Codec[], args: readonly unknown[], peer: Peer): unknown[] {
  return args.map((packed, at) => (codecs[at] ?? data).unpack(packed, peer))
}

/** An object with some members replaced. Unlike a spread, it keeps the methods of a class. */
export function overriding<T extends object>(own: object, replaced: Partial<T>): T {
  return new Proxy(replaced, {
    get(_replaced, name) {
      const member = Reflect.get(name in replaced ? replaced : own, name)
      return typeof member === 'function' ? member.bind(own) : member
    },
  }) as T
}
