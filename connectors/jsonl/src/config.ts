import { parseType } from '@etl/columns'
import * as z from 'zod'

const type = z.string().refine((name) => parseType(name) !== undefined, {
  error: ({ input }) => `${JSON.stringify(input)} is not a type, such as string, int64, decimal(12,2), date or json`,
})

export const readerConfig = z.strictObject({
  encoding: z
    .string()
    .min(1)
    .optional()
    .describe('Such as `windows-1252`. Default: UTF-8. A byte-order mark outranks it.'),
  columns: z
    .record(z.string(), z.union([type, z.strictObject({ type, format: z.string().min(1).optional() })]))
    .optional()
    .describe('Types by key, as a name or as `{type, format}`. A declared key is a column even if no record has it.'),
})

export const writerConfig = z.strictObject({})

export type ReaderConfig = z.output<typeof readerConfig>
