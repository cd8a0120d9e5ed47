import { z } from 'zod';
import { phraseSchema, specInputSchema } from '@/lib/core';
import { CONTENT_KINDS } from '@/lib/formats/recognise/recognised';
import { recogniseQuery } from '../opening-handlers';
import type { ApiOperation } from './operations';

export const OPENING_OPERATIONS = {
  'POST /api/recognise': {
    does: 'Says what a file or a text holds, and stores nothing',
    query: recogniseQuery,
    body: 'file',
    reply: z.object({
      kind: z.enum(CONTENT_KINDS),
      found: phraseSchema,
      excerpt: z.string(),
      task: z.string().describe('The task that suits its problems.'),
      text: z.string().optional().describe('All of it, if it is short enough for one problem.'),
      spec: specInputSchema.optional().describe('For a problem: the run that it asks for.'),
    }),
  },
  'POST /api/pins/import': {
    does: 'Adds a file of pins to the regression set. Pins that are there already stay as they are',
    body: 'file',
    reply: z.object({ pins: z.int(), added: z.int() }),
    creates: true,
  },
  'GET /api/examples/{name}': {
    does: 'Gives one of the data files in the package’s examples folder',
    reply: z.string(),
    files: ['text/plain'],
  },
} satisfies Record<string, ApiOperation>;
