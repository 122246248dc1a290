import { fileURLToPath } from 'node:url'
import { EtlError } from '@etl/plugin-api'
import fastifyStatic from '@fastify/static'
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify'
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod'
import { z } from 'zod'
import type { Service } from '../service.js'
import { bearsToken } from '../token.js'
import { eventRoutes } from './event-routes.js'
import { metricsRoutes } from './metrics-routes.js'
import { describeApi } from './openapi.js'
import { pipelineRoutes } from './pipeline-routes.js'
import { pluginRoutes } from './plugin-routes.js'
import { describeFaults, refuse } from './refuse.js'

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
}

export async function createApp(service: Service, token: string, log: FastifyBaseLogger): Promise<FastifyInstance> {
  const app = Fastify({
    loggerInstance: log,
    // Its own lines hold whole URLs, and one for every poll.
    logController: new LogController({ disableRequestLogging: true }),
    forceCloseConnections: true,
    frameworkErrors: refuse,
    schemaErrorFormatter: describeFaults,
    routerOptions: { maxParamLength: 1000 },
  })
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(refuse)
  acceptEmptyJson(app)
  app.addHook('onRequest', async (_request, reply) => void reply.headers(HEADERS))
  app.addHook('onResponse', async ({ log, method, routeOptions, params }, { statusCode: status }) => {
    log[method === 'GET' ? 'debug' : 'info']({ method, route: routeOptions.url, params, status }, 'request')
  })
  app.setNotFoundHandler(({ method }) => {
    const reason = `there is no such route for ${method}`
    throw new EtlError({ code: 'server.not_found', reason, hint: 'See /api/openapi.json.' })
  })
  await describeApi(app)

  // Open to all: neither tells anything of the pipelines.
  const health = {
    summary: 'Whether the server is up',
    security: [],
    response: { 200: z.object({ status: z.literal('ok') }) },
  }
  app.get('/health', { schema: health }, () => ({ status: 'ok' }))
  await app.register(fastifyStatic, { root: fileURLToPath(new URL('./dashboard', import.meta.url)) })

  await app.register(async (guarded) => {
    guarded.addHook('onRequest', async ({ headers }, reply) => {
      reply.header('cache-control', 'no-store')
      if (bearsToken(headers.authorization, token)) return
      const hint = 'Send it as "Authorization: Bearer TOKEN".'
      throw new EtlError({ code: 'server.unauthorized', reason: 'the token is missing or wrong', hint })
    })
    guarded.get('/api/openapi.json', { schema: { summary: 'This document' } }, () => app.swagger())
    pipelineRoutes(guarded, service)
    await pluginRoutes(guarded, service)
    eventRoutes(guarded, service)
    metricsRoutes(guarded, service)
  })
  return app
}

/** Many clients name JSON as the type of a POST that has no body. */
function acceptEmptyJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'error')
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (request, body: string, done) =>
    body ? parse(request, body, done) : done(null),
  )
}
