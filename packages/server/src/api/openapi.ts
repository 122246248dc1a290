import swagger from '@fastify/swagger'
import type { FastifyInstance } from 'fastify'
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod'
import { description, version } from '../../package.json'

const UPLOAD = {
  schema: { type: 'object', required: ['file'], properties: { file: { type: 'string', format: 'binary' } } },
}

/** Gathers the OpenAPI document from the routes that are added after it. */
export async function describeApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'etl', description, version },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject(input) {
      const document = jsonSchemaTransformObject(input)
      // What the routes' schemas cannot say: a second kind of body, and a body that may be left out.
      const bodyOf = (path: string): { required: boolean; content: Record<string, unknown> } =>
        Object(document.paths?.[path]).post.requestBody
      bodyOf('/api/plugins/install').content['multipart/form-data'] = UPLOAD
      bodyOf('/api/pipelines/{name}/run').required = false
      return document
    },
  })
}
