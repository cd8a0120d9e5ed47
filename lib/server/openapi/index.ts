import { z } from 'zod';
import { runEventSchema, jsonSchema, KEY_HEADER, phraseSchema, specInputSchema } from '@/lib/core';
import manifest from '@/package.json';
import { experimentReply } from './analysis-replies';
import { OPERATIONS, type ApiOperation } from './operations';
import { errorReply, liveReply, runReply } from './replies';

const SHARED = {
  Run: runReply,
  RunSpec: specInputSchema,
  RunEvent: runEventSchema,
  LiveMessage: liveReply,
  Experiment: experimentReply,
  Error: errorReply,
  Phrase: phraseSchema,
  Json: jsonSchema,
};
const KEY = {
  name: KEY_HEADER,
  in: 'header',
  description:
    'For a day, a request sent again with this key gets the first answer and does not act.',
  schema: { type: 'string', minLength: 1, maxLength: 255 },
};

/** The OpenAPI 3.1 description of every route. */
export function describeApi(): object {
  const named = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SHARED)) named.add(schema, { id });
  const refTo = (schema: z.ZodType, id: string): object => {
    if (!named.has(schema)) named.add(schema, { id });
    return { $ref: uri(named.get(schema)?.id ?? id) };
  };

  const paths: Record<string, Record<string, object>> = {};
  for (const [route, operation] of Object.entries(OPERATIONS)) {
    const [method, path] = route.split(' ');
    paths[path] = { ...paths[path], [method.toLowerCase()]: describe(route, operation, refTo) };
  }
  const { schemas } = z.toJSONSchema(named, { io: 'input', uri, override: dropFormLabels });
  for (const schema of Object.values(schemas)) delete schema.$id;
  return {
    openapi: '3.1.0',
    info: { title: manifest.name, version: manifest.version, description: manifest.description },
    // A token is needed only when the server listens beyond loopback.
    security: [{}, { token: [] }],
    paths,
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}

function uri(id: string): string {
  return `#/components/schemas/${id}`;
}

function dropFormLabels({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  delete jsonSchema.label;
  delete jsonSchema.help;
}

function describe(
  route: string,
  operation: ApiOperation,
  refTo: (schema: z.ZodType, id: string) => object,
): object {
  const { does, query, body, reply, files = [], streams, creates } = operation;
  const words = route.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const id = words
    .filter((word) => word !== 'api')
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join('');
  const content = (schema: z.ZodType, part: string, type = 'application/json'): object => ({
    [type]: { schema: refTo(schema, id + part) },
  });
  return {
    operationId: id,
    summary: does,
    parameters: [
      ...pathParameters(route),
      ...(query ? queryParameters(query) : []),
      ...(route.startsWith('GET') ? [] : [KEY]),
    ],
    requestBody: body && {
      required: true,
      content: body === 'file' ? asFiles(['application/octet-stream']) : content(body, 'Request'),
    },
    responses: {
      [creates ? 201 : 200]: {
        description: streams ? 'The schema is that of each message’s data.' : 'Done.',
        content: {
          ...asFiles(files),
          ...content(reply, 'Reply', streams ? 'text/event-stream' : undefined),
        },
      },
      default: {
        description: 'The message names the cause.',
        content: content(errorReply, 'Error'),
      },
    },
  };
}

function asFiles(types: string[]): object {
  const bare = types.map((type) => type.split(';')[0]);
  const schemaOf = (type: string): object => ({ type: 'string', contentMediaType: type });
  return Object.fromEntries(bare.map((type) => [type, { schema: schemaOf(type) }]));
}

function pathParameters(route: string): object[] {
  const names = Array.from(route.matchAll(/\{(\w+)\}/g), (match) => match[1]);
  return names.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } }));
}

function queryParameters(query: z.ZodObject): object[] {
  const { properties = {}, required = [] } = z.toJSONSchema(query, { io: 'input' });
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}
