import { borrowSocket } from '../borrow-socket.js'
import type { Connection } from '../connection.js'
import { FRAME } from './protocol.js'

const PIECE_BYTES = 1 << 20
/** How long a piece that has begun may take to fill. */
const LINGER_MS = 5
/** The server sends each change by itself. Reading less often than that spares both sides a wake-up for each. */
const SMALL_READ = 32 << 10
const REST_MS = 2
/** CommandComplete, CopyDone and ErrorResponse. */
const ENDINGS = [0x43, 0x63, 0x45]

/** What the server answers to one statement, as raw protocol messages. */
export interface Feed {
  /** Whole messages in a buffer of their own, which is empty if none came in that time. Nothing, at the end. */
  next(patienceMs: number): Promise<Buffer | undefined>
  send(message: Uint8Array): void
  /** Hangs up once the server has read all that was sent. */
  leave(): Promise<void>
}

/**
 * Takes the socket from the driver while a statement runs. pg-logical-replication and pg-copy-streams make objects for
 * every message, and the first also acknowledges by itself what may not be committed.
 */
export function openFeed(connection: Connection, statement: string): Feed {
  const socket = connection.client.connection.stream
  let chunks: Buffer[] = []
  let size = 0
  /** The size of the first message, as far as it is known. */
  let needed = FRAME
  let wanted = 0
  let outcome: { error?: unknown } | undefined
  let wake = (): void => {}

  const flow = (): unknown => size < Math.max(needed, PIECE_BYTES) && socket.resume()
  function receive(chunk: Buffer): void {
    chunks.push(chunk)
    size += chunk.length
    if (size >= wanted) wake()
    if (size >= Math.max(needed, PIECE_BYTES)) socket.pause()
    else if (chunk.length < SMALL_READ) {
      socket.pause()
      setTimeout(flow, REST_MS)
    }
  }

  async function gather(bytes: number, ms: number): Promise<void> {
    if (size >= bytes || outcome) return
    wanted = bytes
    let timer: NodeJS.Timeout | undefined
    await new Promise<void>((resolve) => {
      wake = resolve
      timer = setTimeout(resolve, ms)
    })
    clearTimeout(timer)
  }

  function cut(): Buffer {
    const bytes = Buffer.allocUnsafeSlow(size)
    chunks.reduce((at, chunk) => at + chunk.copy(bytes, at), 0)
    let whole = 0
    const lengthAt = (at: number): number => (at + FRAME > size ? FRAME : 1 + bytes.readUInt32BE(at + 1))
    for (needed = lengthAt(0); whole + needed <= size && !ENDINGS.includes(bytes[whole]); needed = lengthAt(whole)) {
      whole += needed
    }
    const rest = Buffer.from(bytes.subarray(whole))
    const isOver = ENDINGS.includes(rest[0])
    chunks = isOver ? [] : [rest]
    size = isOver ? 0 : rest.length
    if (isOver) giveBack(rest)
    flow()
    return bytes.subarray(0, whole)
  }

  const giveBack = borrowSocket(connection, statement, receive, (error) => {
    outcome ??= { error }
    wake()
  })

  return {
    async next(patienceMs) {
      await gather(needed, patienceMs)
      if (size >= needed) await gather(PIECE_BYTES, LINGER_MS)
      if (outcome?.error) throw connection.failure(outcome.error)
      if (outcome) return undefined
      return size >= needed ? cut() : Buffer.alloc(0)
    },
    send: (message) => void (socket.writable && socket.write(message)),
    async leave() {
      // Closing with unread input would reset the connection, and the server might lose the last message.
      size = 0
      socket.off('data', receive).resume()
      if (socket.writable) socket.end(Buffer.of(0x58, 0, 0, 0, 4))
      await gather(1, 2000)
      connection.cut()
    },
  }
}
