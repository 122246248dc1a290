import { writeSync } from 'node:fs'
import { workerData } from 'node:worker_threads'

// A thread in each plugin's process, so that it is watched even while its main thread is stuck. A heap limit would not
// do: it leaves out typed arrays.

const EVERY_MS = 25
const { memoryMb, parent, fd } = workerData as { memoryMb: number; parent: number; fd: number }

setInterval(() => {
  const isOrphan = process.ppid !== parent
  if (!isOrphan && process.memoryUsage.rss() <= memoryMb * 2 ** 20) return
  if (!isOrphan) writeSync(fd, `used more than ${memoryMb} MB of memory`)
  process.kill(process.pid, 'SIGKILL')
}, EVERY_MS)
