/** The OpenAPI 3.1 document, made from the schemas that the routes run on. */
import { z } from 'zod';
import type { Route } from './route.ts';

const problem = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string().describe('What happened, and what to do'),
  code: z.string().optional().describe('A stable name for the cause'),
});

const PROBLEM = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };

export function describeRoutes(routes: Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Postern', version: '1', description: 'Mail over plain REST. Errors are RFC 9457 problems.' },
    security: [{ basic: [] }, { bearer: [] }],
    paths,
    components: {
      schemas: { Problem: schemaOf(problem, 'output') },
      securitySchemes: { basic: { type: 'http', scheme: 'basic' }, bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}

function describeRoute(route: Route): object {
  const { method, path, summary, description, body, accepts, response, produces } = route;
  const words = path.match(/[a-z\d]+/gi)?.slice(1) ?? [];
  const sent = contentOf(body, accepts, 'input');
  const answered = contentOf(response, produces, 'output');
  const errors = Object.entries({ ...route.errors, default: 'The request was refused, or failed.' });
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    tags: words.slice(0, 1),
    summary,
    description,
    parameters: [
      ...parametersOf('path', route.params),
      ...parametersOf('query', route.query),
      ...parametersOf('header', route.headers),
    ],
    requestBody: sent && { required: true, content: sent },
    responses: {
      [route.status ?? (answered ? 200 : 204)]: { description: 'Done.', content: answered },
      ...Object.fromEntries(errors.map(([status, text]) => [status, { description: text, content: PROBLEM }])),
    },
  };
}

function parametersOf(place: string, shape: z.ZodRawShape = {}): object[] {
  const { properties = {}, required = [] } = schemaOf(z.object(shape), 'input');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    description: typeof schema === 'object' ? schema.description : undefined,
    schema,
  }));
}

function contentOf(schema: z.ZodType | undefined, mediaType: string | undefined, io: 'input' | 'output') {
  if (mediaType) return { [mediaType]: {} };
  return schema && { 'application/json': { schema: schemaOf(schema, io) } };
}

function schemaOf(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return described;
}
