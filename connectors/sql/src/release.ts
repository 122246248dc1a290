import { MessageChannel, type MessagePort } from 'node:worker_threads'

let nowhere: MessagePort | undefined

/**
 * Frees a buffer that was given away and has been used, by sending it to a closed port. The collector would let tens
 * of megabytes of them pile up first.
 */
export function release({ buffer }: Uint8Array): void {
  if (!nowhere) {
    nowhere = new MessageChannel().port1
    nowhere.close()
  }
  nowhere.postMessage(null, [buffer as ArrayBuffer])
}
