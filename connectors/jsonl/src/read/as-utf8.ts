import { countLines } from '@etl/columns'
import { EtlError, type InputFile } from '@etl/plugin-api'

const STEP = 256 * 1024

/** A file in another encoding, as UTF-8 that is read forwards. */
export async function asUtf8(file: InputFile, head: Uint8Array, encoding: string | undefined): Promise<InputFile> {
  const { TextDecoder, getBOMEncoding } = await import('@exodus/bytes/encoding.js')
  const name = getBOMEncoding(head) ?? encoding
  const open = (fatal: boolean): InstanceType<typeof TextDecoder> => {
    try {
      return new TextDecoder(name, { fatal })
    } catch (cause) {
      const hint = 'Use a name such as utf-8, utf-16le, windows-1252 or shift_jis.'
      throw new EtlError({ code: 'config.invalid', reason: `"${name}" is not an encoding`, hint }, { cause })
    }
  }
  const decoder = open(true)
  const raw = new Uint8Array(STEP)
  let text = new Uint8Array()
  let textStart = 0
  let consumed = 0
  let line = 1
  let ended = false

  async function advance(): Promise<void> {
    const count = await file.read(raw, consumed)
    consumed += count
    ended = count < STEP
    textStart += text.length
    line += countLines(text)
    try {
      text = Buffer.from(decoder.decode(raw.subarray(0, count), { stream: !ended }))
    } catch (cause) {
      const [valid] = open(false).decode(raw.subarray(0, count)).split('\ufffd', 1)
      const place = { source: file.path, line: line + countLines(Buffer.from(valid)) }
      const hint = 'Set the format\'s "encoding" to the one that the file is in.'
      throw new EtlError({ code: 'data.bad_encoding', reason: `the text is not valid ${name}`, place, hint }, { cause })
    }
  }

  return {
    path: file.path,
    async read(target, offset) {
      for (let filled = 0; ; await advance()) {
        const from = offset + filled - textStart
        const range = text.subarray(from, from + target.length - filled)
        target.set(range, filled)
        filled += range.length
        if (filled === target.length || ended) return filled
      }
    },
  }
}
