import type { Literal } from '@etl/columns'
import * as z from 'zod'
import { type Condition, condition } from './condition.js'
import { byColumn, columnName, literal } from './names.js'

export type DatePart = 'year' | 'quarter' | 'month' | 'day' | 'weekday' | 'hour' | 'minute' | 'second' | 'date'
export type Arithmetic = 'add' | 'subtract' | 'multiply' | 'divide' | 'modulo'
type Unary = DatePart | 'upper' | 'lower' | 'trim' | 'substring' | 'round'

/** One function, with the settings that go with it. */
export interface Call
  extends Readonly<Partial<Record<Unary, Expression>>>,
    Readonly<Partial<Record<Arithmetic | 'concat' | 'coalesce', readonly Expression[]>>> {
  readonly value?: Literal
  readonly column?: string
  readonly when?: Condition
  readonly use?: Expression
  readonly otherwise?: Expression
  readonly separator?: string
  readonly start?: number
  readonly length?: number
  readonly scale?: number
}

/** A string names a column. A number or a boolean is itself. */
export type Expression = Literal | Call

const operand = z.lazy(() => expression)
const one = (description: string): z.ZodOptional<typeof operand> => operand.optional().describe(description)
const several = (description: string): z.ZodOptional<z.ZodArray<typeof operand>> =>
  z.array(operand).min(2, 'needs at least two values').optional().describe(description)

const functions = {
  value: literal.optional().describe('A constant.'),
  column: columnName.optional().describe('A column, as its bare name is.'),
  concat: several('Joins values as text, leaving nulls out.'),
  substring: one('A part of a text, from `start`, of `length` characters.'),
  upper: one('A text in upper case.'),
  lower: one('A text in lower case.'),
  trim: one('A text without the white space around it.'),
  coalesce: several('The first value that is not null.'),
  when: condition.optional().describe('Chooses between `use` and `otherwise`.'),
  add: several('The sum.'),
  subtract: several('The first number less the others.'),
  multiply: several('The product.'),
  divide: several('The quotient: a float64, or with `scale` a decimal.'),
  modulo: several('The remainder, with the sign of the first number.'),
  round: one('A number rounded to `scale` places, halves away from zero.'),
  year: one('The year of a date or timestamp.'),
  quarter: one('Its quarter, from 1 to 4.'),
  month: one('Its month, from 1 to 12.'),
  day: one('Its day of the month.'),
  weekday: one('Its day of the week, from 1 for Monday to 7.'),
  hour: one('The hour of a time or timestamp.'),
  minute: one('Its minute.'),
  second: one('Its whole second.'),
  date: one('The date of a timestamp.'),
}

const settings = {
  use: one('With `when`: the value where the condition holds.'),
  otherwise: one('With `when`: the value elsewhere. Default: null.'),
  separator: z.string().optional().describe('With `concat`: what goes between the values.'),
  start: z
    .int()
    .refine((start) => start !== 0, 'counts from 1, or from -1 at the end')
    .optional()
    .describe('With `substring`: the first character, from 1, or from -1 at the end. Default: 1.'),
  length: z.int().min(0).optional().describe('With `substring`: the most characters. Default: all the rest.'),
  scale: z.int().min(0).max(18).optional().describe('With `round` or `divide`: the places after the point.'),
}

const OWNERS: Readonly<Record<keyof typeof settings, readonly string[]>> = {
  use: ['when'],
  otherwise: ['when'],
  separator: ['concat'],
  start: ['substring'],
  length: ['substring'],
  scale: ['round', 'divide'],
}

function checkCall(call: Call, context: z.RefinementCtx): void {
  const report = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message })
  const keys = Object.entries(call).flatMap(([key, value]) => (value === undefined ? [] : [key]))
  const [name, second] = keys.filter((key) => key in functions)
  if (!name) report([], `needs one of ${Object.keys(functions).join(', ')}`)
  if (second) report([second], `cannot stand beside \`${name}\`: put one inside the other`)
  for (const [key, owners] of Object.entries(OWNERS)) {
    if (keys.includes(key) && !owners.includes(name)) report([key], `goes only with ${owners.join(' or ')}`)
  }
  if (name === 'when' && call.use === undefined) report(['use'], 'is required with `when`')
  if (name === 'divide' && call.divide?.length !== 2) report(['divide'], 'takes two numbers')
}

const expression: z.ZodType<Expression, Expression> = z.union(
  [literal, z.strictObject({ ...functions, ...settings }).superRefine(checkCall)],
  'must be a column name, a number, true, false, or a function such as {upper: name}',
)

export const deriveConfig = z.strictObject({
  columns: byColumn(expression).describe(
    'Each column to add or replace, with its expression. Later ones see earlier ones.',
  ),
})

export type DeriveConfig = z.output<typeof deriveConfig>
