import { z } from 'zod';
import { capsSchema, CONTINUATIONS, phraseSchema, thoughtId } from '@/lib/core';
import { causeSchema } from '@/lib/diagnosis';
import { jobCommandSchema } from '@/lib/diagnosis/grading/paid-jobs';
import type { RolloutEstimate, RolloutJob, RolloutSet } from '@/lib/diagnosis/rollouts';
import { rolloutRequestSchema } from '@/lib/diagnosis/rollouts/job';
import { subjectQuery } from '../diagnosis-handlers';
import { nodeQuery } from '../rollout-handlers';
import type { ApiOperation } from './operations';
import { deletedReply, publicPart, status, text, unknownIfNull, usage } from './replies';

const continuation = z.enum(CONTINUATIONS).optional();

const turnReply = z
  .object({
    way: z.enum(['won', 'lost']),
    first: z.int().describe('Sentences, from 1. Where `last` differs, only the stretch is known.'),
    last: z.int(),
    node: thoughtId,
    before: z.number(),
    after: z.number(),
  })
  .describe('Of a trace. Null when no change stands out from the noise.');

const estimateReply = publicPart<RolloutEstimate>()({
  runs: z.int(),
  thoughts: z.int(),
  calls: z.int(),
  samples: z.int().describe('Rollouts. A server that ignores `n` takes a call for each.'),
  atMost: z.boolean().describe('The figures are a bound: it stops as soon as it knows.'),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: unknownIfNull,
  models: z.array(z.string()),
  traces: z.int().optional(),
  caution: phraseSchema.nullable(),
  skipped: z.array(z.object({ runs: z.int(), why: phraseSchema })),
});

const jobReply = publicPart<RolloutJob>()({
  id: z.string(),
  createdAt: z.number(),
  batch: text,
  run: text,
  node: thoughtId.optional(),
  through: thoughtId.optional(),
  samples: z.int(),
  status,
  pausing: z.boolean().optional(),
  notice: phraseSchema.nullable(),
  budget: capsSchema,
  estimate: estimateReply,
  done: z.int().describe('Runs, out of the estimate’s.'),
  usage,
  cost: unknownIfNull,
  result: z
    .object({
      headline: phraseSchema,
      thoughts: z.int(),
      right: z.int(),
      total: z.int().describe('Rollouts whose answer could be checked.'),
      unchecked: z.int(),
      runs: z.array(
        z.object({
          run: z.string(),
          cause: causeSchema.nullable(),
          why: phraseSchema,
          turn: turnReply.nullish(),
        }),
      ),
    })
    .nullable(),
});

const setReply = publicPart<RolloutSet>()({
  job: z.string(),
  node: thoughtId,
  model: z.string(),
  continuation,
  prompt: z.string(),
  rollouts: z.array(
    z.object({
      text: z.string(),
      thinking: z.string().optional(),
      answer: z.string(),
      right: z.boolean().nullable().describe('Null when it was cut off or could not be checked.'),
      why: phraseSchema.optional(),
    }),
  ),
});

export const ROLLOUT_OPERATIONS = {
  'POST /api/rollouts/estimate': {
    does: 'Says what rollouts would ask and cost, and makes no call',
    body: rolloutRequestSchema,
    reply: estimateReply,
  },
  'POST /api/rollouts': {
    does: 'Starts rollouts of a thought, a run, a trace, or a batch’s undiagnosed runs',
    body: rolloutRequestSchema,
    reply: jobReply,
    creates: true,
  },
  'GET /api/rollouts': {
    does: 'Lists rollout jobs, newest first',
    query: subjectQuery,
    reply: z.array(jobReply),
  },
  'GET /api/rollouts/{id}': { does: 'Gives a rollout job', reply: jobReply },
  'POST /api/rollouts/{id}/commands': {
    does: 'Pauses, stops or resumes a rollout job, or changes its caps',
    body: jobCommandSchema,
    reply: jobReply,
  },
  'DELETE /api/rollouts/{id}': {
    does: 'Deletes a rollout job, and takes its rollouts out of the diagnosis',
    reply: deletedReply,
  },
  'GET /api/runs/{id}/rollouts': {
    does: 'Gives a run’s counts of rollouts by thought, and the replies behind them',
    query: nodeQuery,
    reply: z.object({
      counts: z.record(
        z.string(),
        z.object({
          right: z.int(),
          total: z.int(),
          model: z.string(),
          unchecked: z.int().optional(),
          continuation,
        }),
      ),
      sets: z.array(setReply),
    }),
  },
} satisfies Record<string, ApiOperation>;
