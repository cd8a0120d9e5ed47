import { z } from 'zod';
import {
  capsSchema,
  CONTINUATIONS,
  judgementSchema,
  LIMITS,
  phraseSchema,
  runSpecSchema,
  scoreSchema,
  scoringSchema,
  thoughtId,
} from '@/lib/core';
import { causeSchema } from '@/lib/diagnosis/causes';
import { replaySchema } from '@/lib/diagnosis/replay/replay';
import { finishSchema } from '@/lib/diagnosis/replay/sweep';
import { ROLLOUTS_EACH } from '@/lib/diagnosis/rollouts/job';
import { truthSourceSchema, viabilitySchema } from '@/lib/diagnosis/truth';

// The objects are loose, so that a field which no report depends on travels without being listed.
const object = z.looseObject;
const count = z.int().nonnegative();
const figure = z.number().nullable();
const notice = phraseSchema.nullable();
const run = z.string();
const judge = { model: z.string(), evaluator: runSpecSchema.shape.evaluator };

const estimate = object({
  ...{ thoughts: count, calls: count, cost: figure, caution: notice },
  ...{ inputTokens: z.number(), outputTokens: z.number() },
});
const job = object({
  ...{ id: z.string(), createdAt: z.number(), batch: z.string().nullable(), run: run.nullable() },
  ...{ notice, done: count, cost: figure, budget: capsSchema },
  usage: object({ calls: figure, inputTokens: figure, outputTokens: figure }),
  concurrency: z.int().positive().max(LIMITS.concurrency),
});
const target = object({ run, at: z.int().positive() });

const rate = object({ count, total: count, value: figure, low: z.number(), high: z.number() });
const verdict = object({ value: z.boolean(), source: truthSourceSchema, rate: rate.optional() });
const standing = object({ score: scoreSchema.nullable(), kept: z.boolean().nullable() });
const rescored = object({
  ...{ run, node: thoughtId, depth: count, seq: count, text: z.string(), input: z.string() },
  ...{ label: z.string().nullable(), before: standing, after: standing, truth: viabilitySchema },
  verdicts: object({ viable: verdict.nullable(), correct: verdict.nullable() }).optional(),
});

const byThought = <T extends z.ZodType>(value: T) => z.record(z.string().regex(/^\d+$/), value);
const judged = byThought(
  object({
    ...judgementSchema.partial({ evaluator: true }).shape,
    reply: z.string().optional(),
    shownAt: z.number().optional(),
  }),
);

const rollout = object({
  ...{ text: z.string(), thinking: z.string().optional(), answer: z.string() },
  ...{ right: z.boolean().nullable(), why: phraseSchema.optional() },
});
const rolloutResult = object({
  ...{ headline: phraseSchema, thoughts: count, right: count, total: count, unchecked: count },
  runs: z.array(object({ run, cause: causeSchema.nullable(), why: phraseSchema })),
});

const row = object({ input: z.string(), line: count.optional(), label: z.string().optional() });

/** The records of a batch's file that are neither its head, a run nor its end. */
export const partSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('rows'),
    rows: z.array(z.union([row.extend({ run }), row.extend({ error: phraseSchema })])),
    sheet: z
      .object({ columns: z.array(z.string()), rows: z.array(z.array(z.string())) })
      .optional(),
  }),
  z.object({
    type: z.literal('experiment'),
    job: job.extend({
      ...{ ...judge, estimate, name: z.string().optional() },
      scope: z.enum(['run', 'lost', 'batch']),
      result: object({}).nullable(),
    }),
    targets: z.array(target),
    thoughts: z.array(rescored).optional(),
  }),
  z.object({
    type: z.literal('grading'),
    job: job.extend({
      ...{ name: z.string(), judge: object(judge).nullable(), estimate: estimate.nullable() },
      scoring: scoringSchema.required(),
      result: object({ runs: count }).nullable(),
    }),
    assignments: z
      .array(object({ run, nodes: z.array(thoughtId), probed: z.array(thoughtId) }))
      .optional(),
  }),
  z.object({
    type: z.literal('scores'),
    job: z.string(),
    run,
    scores: z.object({
      ...{ steps: judged, repeated: judged.optional() },
      ...{ padded: judged.optional(), reordered: judged.optional() },
      solutions: byThought(z.array(scoreSchema.nullable())).optional(),
    }),
  }),
  z.object({
    type: z.literal('rollouts'),
    job: job.extend({
      ...{ round: count, samples: z.int().min(1).max(ROLLOUTS_EACH.most) },
      estimate: estimate.extend({
        models: z.array(z.string()),
        skipped: z.array(object({ runs: count, why: phraseSchema })),
      }),
      result: rolloutResult.nullable(),
    }),
    targets: z.array(target.extend({ most: count })),
  }),
  z.object({
    type: z.literal('rollout-set'),
    run,
    set: object({
      ...{ job: z.string(), node: thoughtId, pass: count.optional(), model: z.string() },
      ...{ prompt: z.string(), rollouts: z.array(rollout) },
      continuation: z.enum(CONTINUATIONS).optional(),
    }),
  }),
  z.object({
    type: z.literal('reading'),
    job: job.extend({
      ...{ run, model: z.string(), last: thoughtId, estimate },
      result: object({
        headline: phraseSchema,
        unreadable: z.array(object({ why: phraseSchema, reply: z.string() })),
      }).nullable(),
    }),
  }),
  z.object({
    type: z.literal('sweep'),
    finish: finishSchema,
    sweep: object({
      ...{ basis: z.string(), planned: count, hasOracle: z.boolean(), notice },
      points: z.array(
        object({
          judge: z.enum(['recorded', 'none', 'oracle']),
          ...{ settings: replaySchema, solved: rate, requests: count, unrecorded: count },
        }),
      ),
    }),
  }),
]);
export type Part = z.infer<typeof partSchema>;
export type PartOf<Type extends Part['type']> = Extract<Part, { type: Type }>;

/** For each kind of job, the kinds of document that are kept under its id, by their field here. */
export const BESIDE_JOB = {
  experiment: { targets: 'experiment-targets', thoughts: 'experiment-thoughts' },
  grading: { assignments: 'grading-assignments' },
  rollouts: { targets: 'rollout-targets' },
  reading: {},
} as const;

/** Where the store keeps the other parts. */
export const KEPT_IN = {
  rows: 'batch-plan',
  sheet: 'batch-sheet',
  sweep: 'sweep',
  scores: (grading: string): string => `grading-scores:${grading}`,
  rolloutSets: (run: string): string => `rollout-replies:${run}`,
};

export function sweepId(batch: string, finish: string): string {
  return `sweep:${batch}:${finish}`;
}
