import { EtlError } from '@etl/plugin-api'

/** Under the names that the SDK's commands take. */
export type Location = { readonly Bucket: string; readonly Key: string }

/** A key is taken letter for letter, as the AWS command line does: nothing in it is percent-decoded. */
export function locationOf(path: string): Location {
  const [, Bucket, Key = ''] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/s.exec(path) ?? []
  if (Bucket) return { Bucket, Key }
  throw new EtlError({
    code: 'config.bad_url',
    reason: 'this is not of the form s3://BUCKET/KEY',
    place: { source: path },
    hint: "Keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or in the storage's options.",
  })
}

export function pathOf({ Bucket, Key }: Location): string {
  return `s3://${Bucket}/${Key}`
}

/** What the keys inside a folder start with. */
export function asPrefix(key: string): string {
  return key === '' || key.endsWith('/') ? key : `${key}/`
}

export function parentOf(key: string): string {
  return key.slice(0, key.lastIndexOf('/') + 1)
}
