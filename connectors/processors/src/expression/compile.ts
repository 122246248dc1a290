import { requireField } from '@etl/columns'
import { EtlError, type Schema } from '@etl/plugin-api'
import { columnsOf, compileCondition } from '../condition/compile.js'
import type { Arithmetic, Call, DatePart, Expression } from '../config/expression.js'
import { arithmetic, round } from './arithmetic.js'
import { coalesce, when } from './choices.js'
import { constant } from './constants.js'
import { DATE_PARTS, datePart } from './date-parts.js'
import { OPERATIONS } from './exact-operations.js'
import type { Site, Term } from './term.js'
import { changeCase, concat, substring, trim } from './text.js'

const PARTS = Object.keys(DATE_PARTS) as DatePart[]
const OPERATORS = Object.keys(OPERATIONS) as Arithmetic[]
const SINGLE = [...PARTS, 'upper', 'lower', 'trim', 'substring', 'round', 'use', 'otherwise'] as const
const LISTED = [...OPERATORS, 'concat', 'coalesce'] as const

/** Binds an expression to a schema, or throws what is wrong with its columns or types. */
export function compileExpression(expression: Expression, schema: Schema, site: Site): Term {
  if (typeof expression === 'string') return reference(expression, schema, site)
  return typeof expression === 'object' ? compileCall(expression, schema, site) : constant(expression, site)
}

/** The names of the columns that an expression reads. */
export function inputsOf(expression: Expression): string[] {
  if (typeof expression !== 'object') return typeof expression === 'string' ? [expression] : []
  const operands = [
    expression.column,
    ...SINGLE.map((key) => expression[key]),
    ...LISTED.flatMap((key) => expression[key]),
  ]
  return [...columnsOf(expression.when ?? {}), ...operands.filter((operand) => operand !== undefined).flatMap(inputsOf)]
}

function reference(name: string, schema: Schema, { path }: Site): Term {
  const index = requireOperand(schema, name, path)
  return {
    field: schema.fields[index],
    path,
    evaluate: ({ columns }) => ({
      values: columns[index].values,
      offsets: columns[index].offsets,
      validity: columns[index].validity,
    }),
  }
}

function requireOperand(schema: Schema, name: string, path: Site['path']): number {
  try {
    return requireField(schema, name, path)
  } catch (error) {
    const failure = error as EtlError
    throw new EtlError({
      ...failure,
      hint: `${failure.hint} For constant text, write {value: ${JSON.stringify(name)}}.`,
    })
  }
}

function compileCall(call: Call, schema: Schema, site: Site): Term {
  const at = (...keys: (string | number)[]): Site => ({ ...site, path: [...site.path, ...keys] })
  const one = (key: (typeof SINGLE)[number]): Term => compileExpression(call[key] as Expression, schema, at(key))
  const several = (key: (typeof LISTED)[number]): Term[] =>
    (call[key] ?? []).map((operand, index) => compileExpression(operand, schema, at(key, index)))
  const has = (key: keyof Call): boolean => call[key] !== undefined

  if (call.value !== undefined) return constant(call.value, at('value'))
  if (call.column !== undefined) return reference(call.column, schema, at('column'))
  if (call.when) {
    const test = compileCondition(call.when, schema, at('when').path)
    return when(test, one('use'), has('otherwise') ? one('otherwise') : undefined, site)
  }
  if (has('coalesce')) return coalesce(several('coalesce'), site)
  if (has('concat')) return concat(several('concat'), call.separator ?? '', site)
  if (has('substring')) return substring(one('substring'), call.start ?? 1, call.length, site)
  if (has('upper')) return changeCase(one('upper'), 'upper', site)
  if (has('lower')) return changeCase(one('lower'), 'lower', site)
  if (has('trim')) return trim(one('trim'), site)
  if (has('round')) return round(one('round'), call.scale ?? 0, site)
  const operator = OPERATORS.find(has)
  if (operator)
    return several(operator).reduce((left, right) => arithmetic(operator, left, right, call.scale, at(operator)))
  const part = PARTS.find(has) as DatePart
  return datePart(part, one(part), site)
}
