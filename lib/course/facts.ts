import {
  clip,
  costOf,
  inLanguage,
  scoreOf,
  uctOf,
  usageOf,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import { lineTo, traceOf } from '@/lib/thinking';
import type { Groups } from './groups';
import type { LessonExperiment } from './lesson';
import { summariseArm, type ArmSummary, type ArmRun } from './trials';

type Found = string | number | null | undefined;
export type LessonFact = string | number;
/** What a lesson's text may quote and test, by name. What a run does not have is absent. */
export type LessonFacts = ReadonlyMap<string, LessonFact>;

const TEXT_LENGTH = 160;

const OF_RUN: Record<string, (tree: Tree) => Found> = {
  outcome: ({ end }) => end?.outcome ?? 'open',
  answer: ({ end, thoughts }) =>
    end?.answer ?? thoughts.findLast(({ final }) => final)?.final?.answer,
  ending: (tree) => worded(tree.end?.why, tree),
  calls: ({ spend }) => spend.total.calls,
  proposerCalls: ({ spend }) => spend.byRole.proposer?.calls ?? 0,
  evaluatorCalls: ({ spend }) => spend.byRole.evaluator?.calls ?? 0,
  tokens: ({ spend }) => {
    const { inputTokens, outputTokens } = usageOf(spend.total);
    return inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens;
  },
  cost: ({ spend }) => costOf(spend.total),
  thoughts: ({ thoughts }) => thoughts.length - 1,
  backtracks: ({ backtracks }) => backtracks.length,
  simulations: ({ simulations }) => simulations,
  sentences: (tree) => traceOf(tree).sentences.length,
  percentAfterRight: (tree) => {
    const { text, sentences, firstRight } = traceOf(tree);
    const first = sentences.find(({ node }) => node === firstRight);
    return first && Math.round(100 * (1 - first.end / text.length));
  },
};

/** Of a group's first thought. */
const OF_THOUGHT: Record<string, (thought: Thought, tree: Tree) => Found> = {
  id: ({ id }) => id,
  headline: ({ headline, text }) => headline ?? text,
  depth: ({ depth }) => depth,
  score: scoreOf,
  answer: ({ final, sentence }) => final?.answer ?? sentence?.candidate?.answer,
  sentence: ({ id, sentence }, tree) => sentence && lineTo(tree, id).length,
  remark: ({ remark }, tree) => worded(remark, tree),
  reward: ({ simulation }) => simulation?.reward,
  visits: ({ visits }) => visits,
  mean: (thought, tree) => uctOf(tree, thought).mean,
  bonus: (thought, tree) => uctOf(tree, thought).exploration,
};

const OF_ARM: Record<string, (arm: ArmSummary) => Found> = {
  percent: ({ solved }) => Math.round((100 * solved.count) / (solved.total || 1)),
  calls: ({ calls }) => Math.round(calls),
  tokens: ({ tokens }) => tokens && Math.round(tokens),
};

export const FACT_NAMES = {
  run: Object.keys(OF_RUN),
  group: ['count', 'answers', ...Object.keys(OF_THOUGHT)],
  experiment: ['runs', 'calls', 'tokens', 'cost'],
  arm: Object.keys(OF_ARM),
};

export function factsOfRun(tree: Tree, groups: Groups = new Map()): LessonFacts {
  const found = Object.entries(OF_RUN).map(([name, read]): [string, Found] => [name, read(tree)]);
  for (const [group, thoughts] of groups) {
    const answers = new Set(
      thoughts.flatMap(({ final, meaning }) => meaning ?? final?.answer ?? []),
    );
    found.push([`${group}.count`, thoughts.length], [`${group}.answers`, answers.size]);
    if (thoughts.length === 0) continue;
    found.push([group, thoughts[0].text]);
    for (const [name, read] of Object.entries(OF_THOUGHT)) {
      found.push([`${group}.${name}`, read(thoughts[0], tree)]);
    }
  }
  return known(found);
}

export function factsOfTrials({ arms }: LessonExperiment, trials: readonly ArmRun[]): LessonFacts {
  const summaries = arms.map((_, arm) => summariseArm(trials, arm));
  const total = (amount: 'calls' | 'tokens' | 'cost'): number =>
    summaries.reduce((sum, arm) => sum + (arm[amount] ?? NaN) * arm.solved.total, 0);
  return known([
    ['runs', trials.length],
    ['calls', Math.round(total('calls'))],
    ['tokens', Math.round(total('tokens'))],
    ['cost', total('cost')],
    ...arms.flatMap(({ id }, arm) =>
      Object.entries(OF_ARM).map(([name, read]): [string, Found] => [
        `${id}.${name}`,
        read(summaries[arm]),
      ]),
    ),
  ]);
}

/** Adds other facts under their prefixes, as `beam.calls`. */
export function withFacts(own: LessonFacts, others: Record<string, LessonFacts>): LessonFacts {
  const prefixed = Object.entries(others).flatMap(([prefix, facts]) =>
    [...facts].map(([name, fact]): [string, LessonFact] => [`${prefix}.${name}`, fact]),
  );
  return new Map([...prefixed, ...own]);
}

function known(found: [string, Found][]): LessonFacts {
  const facts = new Map<string, LessonFact>();
  for (const [name, fact] of found) {
    if (typeof fact === 'string') facts.set(name, clip(fact, TEXT_LENGTH));
    else if (typeof fact === 'number' && !Number.isNaN(fact)) facts.set(name, fact);
  }
  return facts;
}

function worded(phrase: Phrase | undefined, { spec }: Tree): string | undefined {
  return phrase && inLanguage(phrase, spec.language);
}
