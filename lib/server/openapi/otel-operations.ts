import { z } from 'zod';
import { jsonSchema } from '@/lib/core';
import { PROTOBUF, spansQuery } from '../otel-handlers';
import type { ApiOperation } from './operations';

const attributes = z.record(z.string(), jsonSchema);
const time = z.number().describe('Milliseconds since 1970, or 0 if it was not recorded.');

export const OTEL_OPERATIONS = {
  'POST /v1/traces': {
    does: 'Receives OpenTelemetry spans as OTLP/HTTP, in JSON or protobuf. A trace’s id is its run’s',
    body: z.looseObject({ resourceSpans: z.array(z.looseObject({})).optional() }),
    reply: z.object({
      partialSuccess: z.object({ rejectedSpans: z.string(), errorMessage: z.string() }).optional(),
    }),
    files: [PROTOBUF],
  },
  'GET /api/runs/{id}/spans': {
    does: 'Gives the spans that a run was drawn from, in the order that they came',
    query: spansQuery,
    reply: z.object({
      spans: z.array(
        z.object({
          traceId: z.string(),
          spanId: z.string(),
          parentId: z.string().optional(),
          name: z.string(),
          start: time,
          end: time,
          attributes,
          events: z.array(z.object({ name: z.string(), time, attributes })),
          error: z.string().optional(),
          resource: attributes,
        }),
      ),
      more: z.boolean(),
    }),
  },
} satisfies Record<string, ApiOperation>;
