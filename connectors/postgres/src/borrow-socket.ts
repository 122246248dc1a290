import type { Connection as Protocol } from 'pg'
import type { Connection } from './connection.js'

/**
 * Runs a statement and sends the server's raw answer to `receive` in place of the driver, which would make objects for
 * every message. Returns the function that gives the socket back, with the bytes from the closing message on.
 */
export function borrowSocket(
  { client }: Connection,
  statement: string,
  receive: (chunk: Buffer) => void,
  settle: (error?: unknown) => void,
): (rest: Buffer) => void {
  const socket = client.connection.stream
  let driver: (bytes: Buffer) => void
  client.query({
    submit(protocol: Protocol) {
      driver = socket.listeners('data')[0] as typeof driver
      socket.off('data', driver).on('data', receive).resume()
      protocol.query(statement)
    },
    handleError: settle,
    handleCommandComplete() {},
    handleReadyForQuery: () => settle(),
  })
  return (rest) => {
    socket.off('data', receive).on('data', driver).resume()
    driver(rest)
  }
}
