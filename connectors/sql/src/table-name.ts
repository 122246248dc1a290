import type { TableName } from './contract.js'

export function showTable({ schema, name }: TableName): string {
  return schema === undefined ? name : `${schema}.${name}`
}

/** Equal for two names exactly when they name one table. */
export function tableId({ schema, name }: TableName): string {
  return JSON.stringify([schema, name])
}
