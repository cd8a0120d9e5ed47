import { z } from 'zod';
import { annotationsSchema, capsSchema, phraseSchema } from '@/lib/core';
import type { Estimate } from '@/lib/diagnosis';
import { jobCommandSchema } from '@/lib/diagnosis/grading/paid-jobs';
import { readingRequestSchema, type ReadingJob } from '@/lib/diagnosis/readings/job';
import { correctionRequestSchema } from '@/lib/thinking';
import type { ApiOperation } from './operations';
import { publicPart, status, unknownIfNull, usage } from './replies';

const correctionsReply = annotationsSchema
  .pick({ corrections: true, modelReading: true })
  .required();

const estimateReply = publicPart<Estimate>()({
  thoughts: z.int().describe('Sentences.'),
  calls: z.int(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: unknownIfNull,
  caution: phraseSchema.nullable(),
});

const jobReply = publicPart<ReadingJob>()({
  id: z.string(),
  createdAt: z.number(),
  run: z.string(),
  model: z.string(),
  status,
  pausing: z.boolean().optional(),
  notice: phraseSchema.nullable(),
  budget: capsSchema,
  estimate: estimateReply,
  done: z.int().describe('Calls, out of the estimate’s.'),
  usage,
  cost: unknownIfNull,
  result: z
    .object({
      headline: phraseSchema,
      read: z.int().describe('Sentences.'),
      moves: z.int().describe('Those that differ from the rules’.'),
      parents: z.int(),
      unreadable: z.array(z.object({ why: phraseSchema, reply: z.string() })),
    })
    .nullable(),
});

export const READING_OPERATIONS = {
  'GET /api/runs/{id}/corrections': {
    does: 'Gives the moves and parents that a person or a model gave to sentences of thinking',
    reply: correctionsReply,
  },
  'POST /api/runs/{id}/corrections': {
    does: 'Corrects a sentence’s move or parent, or takes that back',
    body: correctionRequestSchema,
    reply: correctionsReply,
  },
  'POST /api/runs/{id}/readings/estimate': {
    does: 'Says what a model’s reading of the thinking would cost, and makes no call',
    body: readingRequestSchema,
    reply: estimateReply,
  },
  'POST /api/runs/{id}/readings': {
    does: 'Asks a model to read the thinking',
    body: readingRequestSchema,
    reply: jobReply,
    creates: true,
  },
  'GET /api/runs/{id}/readings': {
    does: 'Lists the models’ readings of a run, newest first',
    reply: z.array(jobReply),
  },
  'DELETE /api/runs/{id}/readings': {
    does: 'Takes back every model’s reading of a run. A person’s corrections stay',
    reply: correctionsReply,
  },
  'POST /api/readings/{id}/commands': {
    does: 'Pauses, stops or resumes a model’s reading, or changes its caps',
    body: jobCommandSchema,
    reply: jobReply,
  },
} satisfies Record<string, ApiOperation>;
