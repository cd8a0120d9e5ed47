import { z } from 'zod';
import { childrenOf, field, say, type Strategy, type Thought } from '@/lib/core';
import { samplesOption } from '@/lib/reasoning';
import { checkClaim } from '../lines/answers';
import { guideFor, lineFrom, markStep, SET_ASIDE_LINE, type LineGuide } from '../lines/guide';
import { ownPrompt } from '../lines/prompting';
import { readAddedToChains, sampleStep, tallyStep } from './chains';
import { examplesOption, STEP_BY_STEP } from './prompt-styles';
import { END_LINE } from './one-reply';
import { goOnStep, sampler } from './sampler';
import { countVotes, type Vote } from './tally';

const options = z.strictObject({
  samples: samplesOption(5, field(say('Chains', '思维链条数'))),
  examples: examplesOption,
});

export const selfConsistency: Strategy<z.infer<typeof options>> = {
  id: 'self-consistency',
  title: say('Self-consistency', '自洽性'),
  summary: say(
    'Samples several chains of thought, and takes the answer that most of them give.',
    '采样多条思维链，取多数给出的答案。',
  ),
  paper: {
    title: 'Self-Consistency Improves Chain of Thought Reasoning in Language Models',
    arxiv: '2203.11171',
  },
  differs: say(
    'It samples 5 chains where the paper has 40, and matches answers by meaning. A score that you give a chain weighs its vote.',
    '默认采样 5 条，论文用的是 40 条；答案按含义归类。你给一条链的分数会成为它的票权。',
  ),
  options,
  pseudocode: [
    {
      id: 'sample',
      indent: 0,
      text: say('chains ← model(problem) × samples', '思维链 ← 模型(题目) × 条数'),
    },
    SET_ASIDE_LINE,
    { id: 'ask', indent: 1, text: say('finish a chain that was edited', '补全被修改过的链') },
    {
      id: 'tally',
      indent: 0,
      text: say('answer ← the most common by meaning', '答案 ← 按含义得票最多者'),
    },
    END_LINE,
  ],
  searches: false,
  samples: true,
  roles: ['proposer'],
  backtracking: 'keep',
  prompts: () => ({ proposer: ownPrompt(STEP_BY_STEP, 'examples') }),
  performers: { ask: sampler(STEP_BY_STEP), claim: checkClaim, tally: countVotes },

  readAdded: readAddedToChains,

  next(tree, { samples }) {
    // A chain's first step and its answer stand for all of it: a score there weighs its vote.
    const guide = guideFor(tree, (it) => it.kind === 'tally' || (it.depth > 1 && !it.final));
    const tallies = tree.thoughts.filter(({ kind }) => kind === 'tally');
    const others = tree.thoughts.filter(({ kind }) => kind !== 'tally');
    const early = sampleStep(guide, tallies, samples) ?? markStep(others, guide.wantedMark);
    if (early) return early;

    const chains = chainsIn(guide);
    const unfinished = chains.find((chain) => !chain[chain.length - 1].final);
    if (unfinished) return goOnStep(guide, unfinished);
    return tallyStep(guide, tallies, chains.flatMap(voteOf));
  },
};

/** The chains in play. One whose first step or answer a person pruned is withdrawn. */
function chainsIn(guide: LineGuide): Thought[][] {
  const isWithdrawn = (tip: Thought): boolean =>
    tip.ruling === 'illegal' ||
    guide
      .successorsOf(tip)
      .some(
        (it) => it.kind === 'answer' && !guide.isUsable(it) && it.bornAt > guide.returnedTo(tip),
      );
  return childrenOf(guide.tree, guide.tree.thoughts[0])
    .filter(guide.isUsable)
    .map((head) => lineFrom(guide, head))
    .filter((chain) => !isWithdrawn(chain[chain.length - 1]));
}

/** A score of 0.5 is the usual one vote, so 1 counts double and 0 not at all. */
function voteOf(chain: Thought[]): Vote[] {
  const { id, meaning } = chain[chain.length - 1];
  const score = chain.findLast(({ userScore }) => userScore !== null)?.userScore ?? null;
  if (score === 0 || meaning === undefined) return [];
  if (score === null) return [[id, 1]];
  return [score < 0.5 ? [id, 2 * score] : [id, 2 * score, true]];
}
