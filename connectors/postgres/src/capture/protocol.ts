// The bytes of PostgreSQL's wire protocol, and of version 1 of pgoutput inside it.

import { COPY_DATA, FRAME } from '../copy-messages.js'

export const DATA_ROW = 0x44

/** The first byte of a CopyData that holds no log data. */
export const KEEPALIVE = 0x6b

/** Where the header of log data has two 64-bit places in the log. */
export const STAMP = FRAME + 1
/** Where it has the time at which it was sent, in microseconds. */
export const SENT_AT = FRAME + 17
/** Where the pgoutput message starts. */
export const PAYLOAD = FRAME + 25

export const BEGIN = 0x42
export const COMMIT = 0x43
export const RELATION = 0x52
export const INSERT = 0x49
export const UPDATE = 0x55
export const DELETE = 0x44
export const TRUNCATE = 0x54

export const NEW_ROW = 0x4e
export const TEXT_CELL = 0x74
export const UNCHANGED_CELL = 0x75

export function parseLsn(text: string): bigint {
  const [high, low] = text.split('/')
  return BigInt(`0x${high}${low.padStart(8, '0')}`)
}

export function formatLsn(lsn: bigint): string {
  return `${(lsn >> 32n).toString(16)}/${(lsn & 0xffff_ffffn).toString(16)}`.toUpperCase()
}

/** Tells the server how far the log has arrived, and how far it is safe in the target and may be forgotten. */
export function statusMessage(received: bigint, committed: bigint, wantsReply: boolean): Buffer {
  const message = Buffer.alloc(FRAME + 34)
  message[0] = COPY_DATA
  message.writeInt32BE(message.length - 1, 1)
  message.write('r', FRAME)
  for (const [at, lsn] of [received, committed, committed].entries()) message.writeBigUInt64BE(lsn, STAMP + 8 * at)
  message.writeBigInt64BE(BigInt(Date.now() - Date.UTC(2000, 0)) * 1000n, STAMP + 24)
  message[STAMP + 32] = Number(wantsReply)
  return message
}

export interface RelationColumn {
  readonly name: string
  readonly oid: number
  readonly modifier: number
  readonly inKey: boolean
}

/** A table as it was when the changes that follow were made. */
export interface Relation {
  readonly oid: number
  /** Updates and deletes carry the whole old row, so every column counts as key. */
  readonly full: boolean
  readonly columns: readonly RelationColumn[]
}

export function parseRelation(payload: Buffer): Relation {
  let at = 5
  const skip = (size: number): number => {
    at += size
    return at - size
  }
  const text = (): string => payload.toString('utf8', skip(payload.indexOf(0, at) + 1 - at), at - 1)
  // Its schema and name.
  text()
  text()
  const full = payload[skip(1)] === 0x66
  const columns = Array.from({ length: payload.readUInt16BE(skip(2)) }, () => ({
    inKey: (payload[skip(1)] & 1) === 1,
    name: text(),
    oid: payload.readUInt32BE(skip(4)),
    modifier: payload.readInt32BE(skip(4)),
  }))
  return { oid: payload.readUInt32BE(1), full, columns }
}
