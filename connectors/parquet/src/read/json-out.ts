import type { Column } from '@etl/plugin-api'
import { Stored } from './stored.js'

const QUOTE = 0x22
const BACKSLASH = 0x5c
const utf8 = new TextEncoder()

/** Builds a column of JSON texts. */
export class JsonOut {
  private readonly stored: Stored
  size = 0

  constructor(rows: number) {
    this.stored = new Stored(0, rows)
    this.stored.reserveBytes(16 * rows)
  }

  /** Adds JSON text. */
  text(text: string): void {
    this.stored.reserveBytes(this.size + 3 * text.length)
    const { bytes } = this.stored
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i)
      if (code > 0x7f) {
        this.size += utf8.encodeInto(text.slice(i), bytes.subarray(this.size)).written
        return
      }
      bytes[this.size++] = code
    }
  }

  /** Adds bytes that are JSON text. */
  raw(source: Uint8Array, start: number, end: number): void {
    this.stored.reserveBytes(this.size + end - start)
    const { bytes } = this.stored
    let { size } = this
    for (let at = start; at < end; at++) bytes[size++] = source[at]
    this.size = size
  }

  /** Adds UTF-8 bytes as a JSON string. */
  quoted(source: Uint8Array, start: number, end: number): void {
    this.text('"')
    let from = start
    for (let at = start; at < end; at++) {
      const byte = source[at]
      if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) continue
      this.raw(source, from, at)
      this.text(JSON.stringify(String.fromCharCode(byte)).slice(1, -1))
      from = at + 1
    }
    this.raw(source, from, end)
    this.text('"')
  }

  /** Makes a string of what was added from `start` on, unless it is one: JSON has no other keys. */
  quoteFrom(start: number): void {
    if (this.stored.bytes[start] === QUOTE) return
    const key = this.stored.bytes.slice(start, this.size)
    this.size = start
    this.quoted(key, 0, key.length)
  }

  endRow(): void {
    this.stored.offsets[++this.stored.count] = this.size
  }

  finish(validity: Uint8Array | undefined): Column {
    return { values: this.stored.bytes.subarray(0, this.size), offsets: this.stored.offsets, validity }
  }
}
