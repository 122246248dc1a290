import { unwatchFile, watchFile } from 'node:fs'
import type { Closable } from '@etl/plugin-api'
import { watch } from 'chokidar'

export async function watchFolder(root: string, glob: string, changed: () => void): Promise<Required<Closable>> {
  const watcher = watch(root, {
    ignoreInitial: true,
    depth: glob.includes('**') ? undefined : glob.split('/').length - 1,
    // A folder's raw events cover its files, so no handle or memory is spent per file.
    ignored: (path, stats) => path !== root && stats?.isFile() === true,
  })
  // After an error, the caller's next listing either finds the files or says what is wrong.
  watcher.on('raw', changed).on('all', changed).on('error', changed)
  await new Promise<void>((resolve) => watcher.once('ready', resolve))
  // Events need the folder to exist, and stop if it is replaced. A look at its own times needs neither.
  watchFile(root, { interval: 1000 }, changed)
  return {
    close() {
      unwatchFile(root, changed)
      return watcher.close()
    },
  }
}
