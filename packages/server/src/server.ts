import { statSync } from 'node:fs'
import { openHistory, toFailure } from '@etl/core'
import { EtlError } from '@etl/plugin-api'
import { PluginHost } from '@etl/plugin-host'
import { pino, stdTimeFunctions } from 'pino'
import { createApp } from './api/app.js'
import { importCatalog } from './import-catalog.js'
import type { ServerOptions } from './options.js'
import { inChildProcess } from './runs/in-child.js'
import { Service } from './service.js'
import { findToken } from './token.js'

export interface Server {
  readonly url: string
  /** The token, if this start made it. It is never logged: show it to the operator. */
  readonly newToken?: string
  /** Starts no more runs, lets those under way end or cancels them, then stops listening. */
  close(): Promise<void>
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { dir, home, env = process.env, host = '127.0.0.1', port = 0, concurrency = 4, graceSeconds = 20 } = options
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory())
    throw new EtlError({ code: 'config.unreadable', reason: 'no such folder', place: { source: dir } })
  const log = pino({
    level: options.logLevel ?? 'info',
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  })
  const token = await findToken(home, env.ETL_TOKEN)
  const catalog = await importCatalog(options.catalog)
  const plugins = new PluginHost({ home, catalog, env })
  const history = await openHistory(await importCatalog(options.history.catalog), options.history.config, { env })
  const executor = options.executor ?? inChildProcess(options, env)
  const { threads } = options
  const service = new Service({ dir, env, plugins, store: history.store, executor, log, concurrency, threads })
  const app = await createApp(service, token.value, log)

  async function close(): Promise<void> {
    await service.close(graceSeconds * 1000)
    await app.close()
    await history.close()
  }

  try {
    // The port comes first, so that a second server started by mistake runs nothing.
    const url = await app.listen({ host, port, listenTextResolver: () => 'listening' }).catch((error) => {
      const reason = `cannot listen on ${host} port ${port}: ${toFailure(error).reason}`
      throw new EtlError({ code: 'server.listen', reason, hint: 'Choose another with --port or --host.' })
    })
    await service.start()
    await token.save()
    log.info({ url, pipelines: service.entries.size }, 'ready')
    return { url, newToken: token.isNew ? token.value : undefined, close }
  } catch (error) {
    await close()
    throw error
  }
}
