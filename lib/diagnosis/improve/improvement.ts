import { z } from 'zod';
import {
  budgetSchema,
  counted,
  phraseSchema,
  pictureSchema,
  type Picture,
  say,
  scoreOf,
  specInputSchema,
  statusOf,
  type Phrase,
  type Run,
  type Tree,
} from '@/lib/core';
import { gradingRequestSchema } from '../grading/grading';
import { decidingTest, describeTest, testIn, heldOutTestSchema, verdictSchema } from './conclusion';
import { diffOf } from './diff';
import { describeTuning } from './drafts';
import {
  GOOD_AND_BAD,
  judgeFileSchema,
  setupOf,
  improveTargetSchema,
  type JudgeFile,
  type ImproveSetup,
} from './setup';
import { rewritesSchema } from './strategy';
import { weightsOf } from './weights';

export const improveRequestSchema = specInputSchema
  .pick({ evaluator: true, scoring: true, concurrency: true, seed: true, paused: true })
  .extend({
    batch: z.string(),
    ...gradingRequestSchema.pick({ truth: true, source: true, problems: true, fresh: true }).shape,
    /** The id of a grading whose scores are tuned, in place of the batch's own. */
    scores: z.string().optional(),
    /** Whether each step is to be told good or bad, or each whole solution. */
    unit: z.enum(['steps', 'solutions']).optional(),
    /** The model that rewrites the prompt. The default is the judge's. */
    rewriter: specInputSchema.shape.model,
    rewrites: rewritesSchema.optional(),
    budget: budgetSchema.pick({ calls: true, tokens: true, cost: true, seconds: true }).optional(),
  });
export type ImproveRequest = z.infer<typeof improveRequestSchema>;

const sides = z.object({ training: z.int(), heldOut: z.int() });

/** What a search would do, and the most that it would use if no reply is very long. */
export const improveEstimateSchema = z.object({
  target: improveTargetSchema,
  /** Those that the budget pays for. */
  problems: sides,
  rewrites: z.int(),
  calls: z.int(),
  tokens: z.int(),
  /** Null when a model has no price. */
  cost: z.number().nullable(),
  budget: budgetSchema,
  /** Why there is nothing to start. */
  tooFew: phraseSchema.nullable(),
  caution: phraseSchema.nullable(),
});
export type ImproveEstimate = z.infer<typeof improveEstimateSchema>;

export const improvementSchema = z.object({
  run: z.string(),
  batch: z.string(),
  name: z.string(),
  createdAt: z.number(),
  status: z.enum(['running', 'pausing', 'paused', 'ended']),
  /** Null until there is a result, and when the run was stopped or ran out of budget. */
  verdict: verdictSchema.nullable(),
  /** The result in words, or why there is none. */
  summary: phraseSchema.nullable(),
  caution: phraseSchema.nullable(),
  simulated: z.boolean(),
  target: improveTargetSchema,
  original: judgeFileSchema,
  /** Set only when it was shown to be better. */
  judge: judgeFileSchema.nullable(),
  /** That judge's prompt, if it is a new one. */
  prompt: z.string().nullable(),
  /** How it differs from the original: in its prompt, and in its settings. */
  changes: z.array(pictureSchema),
  test: heldOutTestSchema.omit({ judge: true }).extend({ node: z.int() }).nullable(),
  /** Their scores are on the training problems, which chose the winner and so flatter it. */
  candidates: z.array(
    z.object({ node: z.int(), text: z.string(), status: z.string(), score: z.number().nullable() }),
  ),
  usage: z.object({
    calls: z.number(),
    inputTokens: z.number().nullable(),
    outputTokens: z.number().nullable(),
  }),
  cost: z.number().nullable(),
});
export type Improvement = z.infer<typeof improvementSchema>;

/** It is read from the log alone, so it outlives the batch and survives an export. */
export function improvementOf(run: Run, tree: Tree): Improvement {
  const { batch, target, original, prompt, caution, training, heldOut } = setupOf(tree.spec);
  const { id, name, createdAt, status, simulated, usage, cost } = run;
  const { end, notes, thoughts } = tree;
  const deciding = decidingTest(tree);
  const found = deciding && testIn(deciding);
  const better = found?.verdict === 'better';
  // While the search goes on, an earlier failure is not yet its result.
  const stands = found && (better || end?.outcome === 'answered') ? found : undefined;
  const tooFew = training.least === null || heldOut.least === null || notes.training === undefined;
  const concluded = end?.slot !== undefined || end?.outcome === 'answered';
  const { judge, ...test } = stands ?? { judge: null };
  const rewritten = judge?.evaluator?.prompt;
  return {
    ...{ run: id, batch, name, createdAt, status },
    verdict: stands?.verdict ?? (concluded ? (tooFew ? 'too-few' : 'no-better') : null),
    summary: stands ? describeTest(stands) : (end?.why ?? run.noticePhrase),
    ...{ caution, simulated, target, original },
    judge: better ? judge : null,
    prompt: (better && prompt && rewritten !== prompt.template && rewritten) || null,
    changes: better && judge ? changesIn(setupOf(tree.spec), judge) : [],
    test: stands ? ({ ...test, node: deciding!.parents[0] } as Improvement['test']) : null,
    candidates: thoughts
      .filter(({ kind }) => kind !== 'answer')
      .map((it) => ({ node: it.id, text: it.text, status: statusOf(it), score: scoreOf(it) })),
    ...{ usage: { ...usage, calls: usage.calls ?? 0 }, cost },
  };
}

function changesIn({ original, prompt, target }: ImproveSetup, judge: JudgeFile): Picture[] {
  const settings = ({ scoring, evaluator }: JudgeFile): string =>
    describeTuning({ ...scoring, options: weightsOf(evaluator) }, target === 'solutions');
  const template = prompt?.template ?? '';
  return [
    diffOf(template, prompt ? (judge.evaluator?.prompt ?? template) : ''),
    diffOf(settings(original), settings(judge)),
  ].filter(({ parts }) => parts.some(({ change }) => change));
}

export function describeImprovePlan({ target, problems, rewrites }: ImproveEstimate): Phrase {
  const [good, bad] = GOOD_AND_BAD[target];
  const { training, heldOut } = problems;
  const [en, zh] =
    rewrites > 0
      ? [
          `, with up to ${counted(rewrites, 'rewrite')} of its prompt`,
          `，最多改写提示词 ${rewrites} 次`,
        ]
      : ['', ''];
  return say(
    `The judge must tell ${good.en} from ${bad.en}. It is tuned on ${counted(training, 'problem')}${en}, and tested on ${heldOut} others.`,
    `评判器要区分${good.zh}和${bad.zh}。在 ${training} 道题上调参${zh}，再用另外 ${heldOut} 道题检验。`,
  );
}
