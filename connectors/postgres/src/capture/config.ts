import * as z from 'zod'

const name = z.string().min(1)

export const captureConfig = z
  .strictObject({
    url: name.optional().describe('The database: `postgres://USER:PASSWORD@HOST/DATABASE`.'),
    connection_url_env: name.optional().describe('The name of an environment variable that holds the URL.'),
    tables: z.array(name).min(1).describe('The tables to follow. `"*"` is all that exist at the first run.'),
    schema: name.optional().describe('The database schema. Default: the one that the connection uses.'),
    slot: z
      .string()
      // A new snapshot replaces the slot and the publication, so they must not be another program's.
      .regex(/^etl_[a-z\d_]{1,59}$/, 'must be etl_ and then up to 59 lower-case letters, digits and underscores')
      .optional()
      .describe(
        'The name of its replication slot and its publication, from `etl_` on. Default: made from the pipeline and its target.',
      ),
    commit_seconds: z
      .number()
      .min(0)
      .max(3600)
      .optional()
      .describe('The time between commits while changes keep coming. Default: 0.25, and 10 into files.'),
  })
  .refine((config) => (config.url === undefined) !== (config.connection_url_env === undefined), {
    message: 'needs one of url, connection_url_env',
  })

export type CaptureConfig = z.output<typeof captureConfig>
