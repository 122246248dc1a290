import * as z from 'zod'

export const columnName = z.string().min(1)

export const columnNames = z
  .array(columnName)
  .min(1)
  .superRefine((names, context) => {
    names.forEach((name, at) => {
      if (names.indexOf(name) < at) context.addIssue({ code: 'custom', path: [at], message: `"${name}" is repeated` })
    })
  })

/** A mapping with at least one entry, keyed by column name. */
export function byColumn<Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> {
  return z.record(columnName, value).refine((entries) => Object.keys(entries).length > 0, 'needs at least one column')
}

export const literal = z
  .union([z.string(), z.number(), z.boolean()], 'must be text, a number, true or false; to test for null, use is_null')
  .refine(
    (value) => typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER,
    'a number this long loses digits when it is read: put it in quotes',
  )
