import {
  clip,
  counted,
  formatScore,
  joinPhrases,
  say,
  type ActionOf,
  type Context,
  type Json,
  type Judgement,
  type Performer,
  type Phrase,
  type Proposal,
  type Reading,
  type Thought,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { byProblem } from '../grading/intervals';
import { accuracyOf, countsOf, scored } from './accuracy';
import { describeTest, percent, testIn, IMPROVE_VERDICT_NAMES } from './conclusion';
import { candidateIn, describeTuning, inRunLanguage, tuningDraft } from './drafts';
import { gradeExamples, storedExamples, type Explained } from './grade-examples';
import { heldOutTest, lookNumber } from './held-out';
import { describeMisjudged, misjudgedIn, type Misjudged } from './misjudged';
import { rewrite } from './rewriter';
import { GOOD_AND_BAD, judgeFile, setupOf, type CandidateJudge, type Tuning } from './setup';
import { accuracyEvaluator } from './task';
import { fitTuning } from './tuning';

const MISTAKES_SHOWN = 5;

/** A judge on the training problems. After the first time this comes from the journal, for free. */
async function trained(
  workspace: Workspace,
  context: Context,
  { prompt, tuning }: CandidateJudge,
  round = 0,
): Promise<{ graded: Explained[]; tuning: Tuning }> {
  const steps = context.tree.notes.training;
  const graded = await gradeExamples(workspace, context, {
    ...{ side: 'training', prompt, round },
    steps: typeof steps === 'number' ? steps : 0,
  });
  return { graded, tuning: tuning ?? fitTuning(graded, setupOf(context.spec)) };
}

export async function gradeJudge(
  workspace: Workspace,
  context: Context,
  thought: Thought,
  round: number,
): Promise<Judgement> {
  const setup = setupOf(context.spec);
  const { graded, tuning } = await trained(workspace, context, candidateIn(thought), round);
  const examples = scored(graded, tuning, setup.original.evaluator);
  const counts = countsOf(examples, tuning.threshold);
  const { good, passed, bad, caught } = counts;
  const [goods, bads] = GOOD_AND_BAD[setup.target];
  const problems = byProblem(graded).length;
  const settings = describeTuning(tuning, setup.target === 'solutions');
  const unread = examples.filter(({ score }) => score === null).length;
  const why = joinPhrases(
    say(
      `In ${counted(problems, 'training problem')} it passes ${passed} of ${good} ${goods.en} and catches ${caught} of ${bad} ${bads.en}, with ${settings}.`,
      `在 ${problems} 道训练题目中，${good} 个${goods.zh}通过了 ${passed} 个，${bad} 个${bads.zh}检出了 ${caught} 个（${settings}）。`,
    ),
    ...(unread > 0
      ? [
          say(
            `${unread} had no readable score, and so passed.`,
            `有 ${unread} 个读不出分数，按通过处理。`,
          ),
        ]
      : []),
  );
  const wrong = misjudgedIn(graded, setup, tuning).slice(0, MISTAKES_SHOWN);
  const readings = (wrong.length > 0 ? wrong : graded.slice(0, 1)).map((it) =>
    readingOf(describeMisjudged(workspace, it), wrong.length > 0),
  );
  const score = accuracyOf(counts);
  return { evaluator: accuracyEvaluator.id, score, why, readings };
}

/** The worst mistakes stand where a score's samples do, so that each opens its prompt and reply. */
function readingOf({ work, good, score, origin }: Misjudged, wrong: boolean): Reading {
  const shown = formatScore(score);
  const flag = good
    ? say(`A mistake: this is good, and scored ${shown}.`, `判错了：这是好的，却只得 ${shown}。`)
    : say(
        `A mistake: this is bad, and passed (${shown}).`,
        `判错了：这是坏的，却通过了（${shown}）。`,
      );
  return { value: score, label: clip(work.at(-1) ?? '', 60), origin, ...(wrong && { flag }) };
}

const NO_GAIN = say(
  'No other threshold, weights or way of combining does better on the training problems.',
  '在训练题目上，其他阈值、权重或合并方式都没有更好。',
);

async function tune(workspace: Workspace, context: Context, parent: Thought): Promise<Proposal> {
  const { prompt, tuning: before } = candidateIn(parent);
  const { tuning } = await trained(workspace, context, { prompt });
  if (before && isSame(tuning, before)) return { drafts: [], why: NO_GAIN };
  return { drafts: [tuningDraft(context.tree, parent, tuning)] };
}

function isSame(a: Tuning, b: Tuning): boolean {
  return describeTuning(a, true) === describeTuning(b, true);
}

async function test(
  workspace: Workspace,
  context: Context,
  parent: Thought,
  steps: number,
): Promise<Proposal> {
  const { tree, spec } = context;
  const setup = setupOf(spec);
  const [first, best] = [tree.thoughts[0], parent].map(candidateIn);
  const rewritten = best.prompt !== first.prompt;
  const { tuning } = await trained(workspace, context, best);
  const tunedOnly = rewritten && (await trained(workspace, context, { prompt: first.prompt }));
  const heldOut = ({ prompt }: CandidateJudge): Promise<Explained[]> =>
    gradeExamples(workspace, context, { side: 'heldOut', steps, prompt });
  const all = await heldOut(first);
  const after = rewritten ? await heldOut(best) : all;
  // A run may have been deleted between the two.
  const runs = new Set(after.map(({ run }) => run));
  const before = all.filter(({ run }) => runs.has(run));

  const judge = judgeFile(setup, { prompt: best.prompt, tuning });
  const earlier = tree.thoughts.map((it) => testIn(it)?.look ?? 0);
  const examples = storedExamples(workspace.store, setup);
  const stored = lookNumber(workspace.store, setup, examples, [judge as Json, steps]);
  const result = heldOutTest(
    setup,
    {
      original: { graded: before, tuning: setup.original.scoring },
      winner: { graded: after, tuning },
      tunedOnly: tunedOnly ? { graded: before, tuning: tunedOnly.tuning } : undefined,
    },
    { judge, look: Math.max(stored, earlier.filter(Boolean).length + 1) },
  );
  const { en, zh } = IMPROVE_VERDICT_NAMES[result.verdict];
  const change = `${percent(result.before.accuracy)} → ${percent(result.after.accuracy)}`;
  const headline: Phrase = say(
    `${en} on held-out problems: ${change}`,
    `留出题目上${zh}：${change}`,
  );
  const why = describeTest(result);
  const draft = {
    ...{ kind: 'answer' as const, text: inRunLanguage(tree, why), state: parent.state },
    ...{ headline: inRunLanguage(tree, headline), meta: { test: result as Json } },
  };
  return { drafts: [draft], why };
}

async function rewriteOne(
  workspace: Workspace,
  context: Context,
  parent: Thought,
  attempt: number,
): Promise<Proposal> {
  const { graded, tuning } = await trained(workspace, context, candidateIn(parent));
  const wrong = misjudgedIn(graded, setupOf(context.spec), tuning);
  const at = (rank: number): Misjudged => describeMisjudged(workspace, wrong[rank]);
  return { drafts: [await rewrite(context, parent, attempt, { count: wrong.length, at })] };
}

export function improvePerformers(workspace: Workspace): Record<string, Performer> {
  const expanding =
    (work: typeof test, argument = ''): Performer =>
    async (context, action) => {
      const { node, args } = action as ActionOf<'expand'>;
      const parent = context.tree.thoughts[node];
      return {
        type: 'expand',
        ...(await work(workspace, context, parent, Number(args?.[argument]))),
      };
    };
  return {
    tune: expanding(tune),
    rewrite: expanding(rewriteOne, 'attempt'),
    test: expanding(test, 'steps'),
  };
}
