import { borrowSocket } from '../borrow-socket.js'
import type { Connection } from '../connection.js'
import { COPY_DATA, FRAME } from '../copy-messages.js'

const PIECE_BYTES = 1 << 20
const FIRST_PIECE_BYTES = 1 << 16
const PIECES_AHEAD = 2
const COPY_DONE = 0x63
const ERROR = 0x45

/** Whole protocol messages. Each CopyData among them is one row, but for the last of a COPY. */
export interface Piece {
  readonly bytes: Uint8Array
  readonly messages: number
}

/**
 * Runs a COPY TO and yields what the server sends, uncut. The socket is taken from the driver meanwhile, since it and
 * pg-copy-streams both make objects for every row. Leaving early cuts the connection.
 */
export async function* copyOut(connection: Connection, statement: string): AsyncIterable<Piece> {
  const socket = connection.client.connection.stream
  const ready: Piece[] = []
  let outcome: { error?: unknown } | undefined
  let wake = (): void => {}
  let buffer = Buffer.allocUnsafeSlow(FIRST_PIECE_BYTES)
  let filled = 0
  let whole = 0
  let messages = 0

  /** Gives the whole messages away, and moves the rest to a buffer with room for `more`. */
  function cut(more: number): void {
    const rest = buffer.subarray(whole, filled)
    const awaited = rest.length >= FRAME ? 1 + rest.readUInt32BE(1) : 0
    if (messages) ready.push({ bytes: new Uint8Array(buffer.buffer, 0, whole), messages })
    buffer = Buffer.allocUnsafeSlow(Math.max(PIECE_BYTES, Math.max(awaited, rest.length) + more))
    filled = rest.copy(buffer)
    whole = 0
    messages = 0
    if (ready.length >= PIECES_AHEAD) socket.pause()
    wake()
  }

  function receive(chunk: Buffer): void {
    if (filled + chunk.length > buffer.length) cut(chunk.length)
    buffer.set(chunk, filled)
    filled += chunk.length
    while (whole + FRAME <= filled) {
      const type = buffer[whole]
      if (type === COPY_DONE || type === ERROR) {
        handBack()
        return
      }
      const end =
        whole +
        1 +
        ((buffer[whole + 1] << 24) | (buffer[whole + 2] << 16) | (buffer[whole + 3] << 8) | buffer[whole + 4])
      if (end > filled) break
      if (type === COPY_DATA) messages++
      whole = end
    }
  }

  function handBack(): void {
    const rest = Buffer.from(buffer.subarray(whole, filled))
    if (messages) ready.push({ bytes: new Uint8Array(buffer.buffer, 0, whole), messages })
    giveBack(rest)
  }

  const giveBack = borrowSocket(connection, statement, receive, (error) => {
    outcome ??= { error }
    wake()
  })

  try {
    for (;;) {
      if (outcome?.error) throw connection.failure(outcome.error)
      const piece = ready.shift()
      if (ready.length < PIECES_AHEAD) socket.resume()
      if (piece) yield piece
      else if (outcome) return
      else {
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      }
    }
  } finally {
    if (!outcome) connection.cut()
  }
}
