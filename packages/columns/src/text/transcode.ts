import { EtlError, type InputFile } from '@etl/plugin-api'
import { countLines } from './count-lines.js'
import { type PeekableFile, peekable } from './read-chunks.js'

const PIECE = 2 ** 20
const BOM_BYTES = 3

interface Utf8File extends PeekableFile {
  /** Its offsets are not those of the input. */
  readonly transcoded?: boolean
}

/** The file as UTF-8. One that needs no transcoding is checked later, on whichever thread decodes it. */
export async function asUtf8(input: InputFile, label: string): Promise<Utf8File> {
  const file = peekable(input)
  const head = await file.peek(BOM_BYTES)
  if (/^utf-?8$/i.test(label) && !(head[0] >= 0xfe)) return file
  const { TextDecoder, getBOMEncoding, normalizeEncoding } = await import('@exodus/bytes/encoding.js')
  const encoding = getBOMEncoding(head) ?? normalizeEncoding(label)
  if (!encoding || encoding === 'replacement') {
    const reason = `there is no encoding ${JSON.stringify(label)}`
    const hint = 'Use a name such as utf-8, utf-16le, windows-1252 or shift_jis.'
    throw new EtlError({ code: 'config.unknown_encoding', reason, hint })
  }
  if (encoding === 'utf-8') return file
  const decoder = new TextDecoder(encoding, { fatal: true })
  const piece = new Uint8Array(Math.min(PIECE, (file.size ?? PIECE) + 1))
  let ready = Buffer.alloc(0)
  let offset = 0
  let line = 1
  let ended = false
  let afterReturn = false

  const decodeMore = async (): Promise<void> => {
    const bytes = piece.subarray(0, await file.read(piece, offset))
    offset += bytes.length
    ended = bytes.length < piece.length
    try {
      ready = Buffer.from(decoder.decode(bytes, { stream: !ended }))
    } catch (cause) {
      const [before] = new TextDecoder(encoding).decode(bytes).split('\ufffd', 1)
      const place = { source: file.path, line: line + countLines(Buffer.from(before)) }
      const reason = `the text is not valid ${encoding}`
      throw new EtlError(
        { code: 'data.bad_encoding', reason, place, hint: "Set encoding to the file's own." },
        { cause },
      )
    }
    // A CRLF that two pieces share ends one line.
    line += countLines(ready) - (afterReturn && ready[0] === 0x0a ? 1 : 0)
    afterReturn = ready[ready.length - 1] === 0x0d
  }

  const text = peekable({
    path: file.path,
    async read(target) {
      let filled = 0
      while (filled < target.length && (ready.length > 0 || !ended)) {
        if (ready.length === 0) await decodeMore()
        const count = ready.copy(target, filled)
        ready = ready.subarray(count)
        filled += count
      }
      return filled
    },
  })
  return { ...text, transcoded: true }
}
