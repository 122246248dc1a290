import * as z from 'zod'

const name = z.string().min(1)

export const config = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).describe('The first page.'),
  token: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII without spaces')
    .optional()
    .describe('Sent as a bearer token.'),
  rows: name.default('data').describe('Where a page has its rows, with dots for nesting, such as `result.items`.'),
  next: name
    .default('next_cursor')
    .describe("Where a page has the next one's cursor. It is null or empty on the last."),
  cursor_parameter: name.default('cursor').describe('The query parameter that takes the cursor.'),
  timeout_seconds: z.number().positive().max(3600).default(60).describe('How long to wait for a page.'),
})

export type Config = z.output<typeof config>
