import { VERSION } from '@mlnd/runtime';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { SECURITY_SCHEME } from '../access/scope.js';
import { problemSchema } from '../http/problem.js';
import { problemResponse } from './operation.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

/** Serves `/openapi.json` and `/docs`, both made from the schemas that the routes use. */
export function serveReference(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => documentOf(app), {
    raw: ['json'],
    jsonDocumentUrl: 'openapi.json',
    customSiteTitle: 'MailLand Webhooks API',
    // Its default sends the document's address to swagger.io.
    swaggerOptions: { validatorUrl: null },
  });
}

function documentOf(app: INestApplication): OpenAPIObject {
  const outline = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('MailLand Webhooks')
    .setDescription('Manage the HTTPS endpoints that get your mail events, and read what was sent to them.')
    .setVersion(VERSION)
    .addBearerAuth(
      { type: 'http', description: 'A JWT with the claims `exp`, `tenant_id` and `scope`' },
      SECURITY_SCHEME,
    )
    .build();
  outline.components = { ...outline.components, schemas: convert(problemSchema, 'output').components };

  const document = SwaggerModule.createDocument(app, outline, {
    operationIdFactory: (_controller, method) => method,
    standardSchemaConverter: (schema, { schemaType }) => convert(schema as z.ZodType, schemaType),
  });
  for (const path of Object.values(document.paths)) {
    for (const [method, operation] of Object.entries(path)) addCommonErrors(method, operation as Operation);
  }
  return document;
}

/** A schema with an `id` becomes a component. Wrapped, since zod would spell out such a schema at the root. */
function convert(schema: z.ZodType, io: 'input' | 'output') {
  const { properties, $defs = {} } = z.toJSONSchema(z.object({ schema }), { io });
  return { schema: properties?.schema as object, components: $defs as Record<string, object> };
}

const RETRY_AFTER = {
  'Retry-After': { description: 'Seconds to wait', required: true, schema: { type: 'integer' } },
} as const;

function addCommonErrors(method: string, operation: Operation): void {
  const { security, requestBody, parameters = [] } = operation;
  const places = parameters.map((parameter) => ('in' in parameter ? parameter.in : undefined));
  const errors: [number, unknown, string][] = [
    [400, requestBody ?? places[0], 'An input is not valid, and `field` names it'],
    [401, security, 'The token is missing, expired or not valid'],
    [403, security, 'The token lacks the scope'],
    [404, places.includes('path'), "There is no such thing, or it is another tenant's"],
    [413, method !== 'get', 'The body is too large'],
    [415, method !== 'get', 'The body is not `application/json`'],
    [429, security, 'Too many requests'],
    [503, security, 'A server behind the API is not answering: try again'],
  ];
  for (const [status, applies, when] of errors) {
    const headers = status === 429 || status === 503 ? RETRY_AFTER : undefined;
    if (applies) operation.responses[status] ??= { ...problemResponse(when), headers };
  }
}
