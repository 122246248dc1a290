import type { FileInfo, Storage } from '@etl/plugin-api'

/** The file of exactly this path. A listing may also hold a folder's files, or those of a glob. */
export async function findFile(storage: Storage, path: string, signal: AbortSignal): Promise<FileInfo | undefined> {
  return (await storage.list(path, signal)).find((file) => file.path === path)
}
