import type { S3 } from '@aws-sdk/client-s3'
import { EtlError, type Storage } from '@etl/plugin-api'
import { createClient, endpointOf } from './client.js'
import type { StorageConfig } from './config.js'
import { onS3, unlessMissing } from './failure.js'
import { listObjects } from './list-objects.js'
import { locationOf } from './location.js'
import { openObject } from './open-object.js'
import { createStaging } from './staging.js'

export async function createStorage(config: StorageConfig): Promise<Storage> {
  const client = await createClient(config)
  return {
    identity: { type: 's3', endpoint: endpointOf(config)?.replace(/\/+$/, '') ?? null },
    ...createStaging(client),
    list: (pattern, signal) => onS3(pattern, () => listObjects(client, pattern, signal)),
    open: (file, signal) => openObject(client, file, signal),
    remove: (path) => onS3(path, async () => void (await client.deleteObject(locationOf(path)).catch(unlessMissing))),
    move: (from, to) => onS3(to, () => move(client, from, to)),
    close: () => client.destroy(),
  }
}

async function move(client: S3, from: string, to: string): Promise<void> {
  const source = locationOf(from)
  if (await client.headObject(locationOf(to)).catch(unlessMissing)) {
    const reason = 'an object of this name is already there'
    throw new EtlError({ code: 'storage.exists', reason, place: { source: to } })
  }
  const CopySource = [source.Bucket, ...source.Key.split('/')].map(encodeURIComponent).join('/')
  const { ETag } = await client.headObject(source)
  await client.copyObject({ ...locationOf(to), CopySource })
  // A copy can take minutes. An object that was uploaded under the same name meanwhile has not been read.
  if ((await client.headObject(source).catch(unlessMissing))?.ETag === ETag) await client.deleteObject(source)
}
