import { z } from 'zod';
import {
  counted,
  isLive,
  joinPhrases,
  parentOf,
  say,
  scoreOf,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import { judgeFileSchema, type ImproveSetup } from './setup';

export const verdictSchema = z.enum(['better', 'no-better', 'too-few']);
export type ImproveVerdict = z.infer<typeof verdictSchema>;

export const IMPROVE_VERDICT_NAMES: Record<ImproveVerdict, Phrase> = {
  better: say('Better', '更好'),
  'no-better': say('No better', '没有更好'),
  'too-few': say('Too few problems to tell', '题目太少，无法判断'),
};

const figuresSchema = z.object({ accuracy: z.number().nullable(), auc: z.number().nullable() });

/** One look at the held-out problems. It is kept in the `meta` of the thought that shows it. */
export const heldOutTestSchema = z.object({
  verdict: verdictSchema,
  problems: z.int(),
  steps: z.int(),
  before: figuresSchema,
  after: figuresSchema,
  /** Of the gain in balanced accuracy, at `confidence`. */
  interval: z.tuple([z.number(), z.number()]).nullable(),
  confidence: z.number(),
  /** How many judges have been tried on these problems against this original, this one included. */
  look: z.int(),
  /** Whether a new prompt also beat the old one tuned alike; null when that was not asked. */
  promptHelps: z.boolean().nullable(),
  judge: judgeFileSchema,
});
export type HeldOutTest = z.infer<typeof heldOutTestSchema>;

export function testIn({ meta }: Thought): HeldOutTest | undefined {
  return heldOutTestSchema.safeParse(meta?.test).data;
}

/** The judges that may still win, the best on the training problems first. */
export function rankedJudges(tree: Tree): Thought[] {
  return tree.thoughts
    .filter((it) => isLive(it) && it.kind !== 'answer' && scoreOf(it) !== null)
    .sort((a, b) => (scoreOf(b) ?? 0) - (scoreOf(a) ?? 0));
}

/** A test stands even if it is pruned: what was seen cannot be unseen. */
export function testOf(tree: Tree, judge: Thought): Thought | undefined {
  return tree.thoughts.find((it) => parentOf(tree, it) === judge && testIn(it));
}

/** The test that the run's result rests on: of the best judge shown better, or else of the best. */
export function decidingTest(tree: Tree): Thought | undefined {
  const tests = rankedJudges(tree).flatMap((judge) => testOf(tree, judge) ?? []);
  return tests.find((it) => testIn(it)?.verdict === 'better') ?? tests.at(0);
}

export function percent(share: number | null): string {
  return share === null ? '–' : `${Math.round(share * 100)}%`;
}

function points(share: number): string {
  return `${share < 0 ? '−' : '+'}${Math.abs(share * 100).toFixed(1)}`;
}

const TUNING_ALONE = say(
  'The new prompt is not shown to beat the old one, tuned alike: the gain may be the tuning’s alone.',
  '没有证据表明新提示词胜过同样调过参的旧提示词：提升可能完全来自调参。',
);
const CHANCE = say('Even so it does no better than chance.', '即便如此，它也不比随机猜测强。');

export function describeTest(test: HeldOutTest): Phrase {
  const { verdict, problems, interval, look, after } = test;
  if (!interval) {
    return say(
      `Too few problems to tell: only ${problems} of the held-out problems are left.`,
      `题目太少，无法判断：留出的题目只剩 ${problems} 道。`,
    );
  }
  const [was, is] = [percent(test.before.accuracy), percent(after.accuracy)];
  const [low, high] = interval.map(points);
  const level = `${Number((test.confidence * 100).toFixed(2))}%`;
  const { en, zh } = IMPROVE_VERDICT_NAMES[verdict];
  const parts = [
    say(
      `${en}. On ${counted(problems, 'held-out problem')}, balanced accuracy went from ${was} to ${is} (${level} interval of the change: ${low} to ${high} points).`,
      `${zh}。在 ${problems} 道留出的题目上，平衡准确率从 ${was} 变为 ${is}（变化的 ${level} 区间：${low} 至 ${high} 个百分点）。`,
    ),
  ];
  if (interval[1] < 0) parts.push(say('It is worse than the original.', '它比原来的更差。'));
  else if (verdict !== 'better' && is !== was) {
    parts.push(say('That is within noise.', '这在噪声范围之内。'));
  }
  if (verdict === 'better' && (after.accuracy ?? 0) <= 0.5) parts.push(CHANCE);
  if (test.promptHelps === false) parts.push(TUNING_ALONE);
  if (look > 1) {
    parts.push(
      say(
        `This is look ${look} at these problems, so the interval is wider.`,
        `这是第 ${look} 次使用这些题目，因此区间更宽。`,
      ),
    );
  }
  return joinPhrases(...parts);
}

export const NOTHING_TO_TEST = say(
  'No better. Nothing beat the original even on the training problems, so the held-out ones were not used.',
  '没有更好。即使在训练题目上也没有哪个胜过原来的，因此没有动用留出的题目。',
);

/** Half of the problems train, and each half needs good and bad examples in several. */
export function describeTooFew(
  { training, heldOut }: ImproveSetup,
  leastCalls: number | null,
): Phrase {
  if (leastCalls !== null) {
    return say(
      `Too few problems to tell within this budget. The smallest search takes about ${leastCalls} calls.`,
      `在这个预算内能用的题目太少，无法判断。最小的搜索大约需要 ${leastCalls} 次调用。`,
    );
  }
  const all = training.problems + heldOut.problems;
  return say(
    `Too few problems to tell: the truth is known in ${all}. The held-out half needs at least 8 problems, with good examples in 5 and bad ones in 5, and the training half 3 of each.`,
    `题目太少，无法判断：已知真值的只有 ${all} 道。留出的一半至少需要 8 道题，其中 5 道有好例子、5 道有坏例子；训练的一半各需 3 道。`,
  );
}
