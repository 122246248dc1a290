import { rowsToBatch } from '@etl/columns'
import type { Catalog } from '@etl/core'
import { readRows, runPipeline } from '@etl/core'
import { defaultCatalog } from '@etl/default-catalog'
import type { Component, Row } from '@etl/plugin-api'
import type { Config, Table } from '@etl/testkit'

const catalog: Catalog<Component> = defaultCatalog

export async function writeTable({ schema, rows }: Table, sink: Config): Promise<void> {
  async function* read() {
    yield rowsToBatch(rows, schema)
  }
  await runPipeline(catalog, { source: { read }, sink })
}

export async function readTable(source: Config): Promise<Row[]> {
  const rows: Row[] = []
  for await (const row of readRows(catalog, { source })) rows.push(row)
  return rows
}
