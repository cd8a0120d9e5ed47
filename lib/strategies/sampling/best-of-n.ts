import { z } from 'zod';
import {
  combinationSchema,
  field,
  isRuledOut,
  joinPhrases,
  placeOfBest,
  say,
  type Draft,
  type Json,
  type Problem,
  type Step,
  type Strategy,
  type Thought,
} from '@/lib/core';
import { samplesOption, stateOf } from '@/lib/reasoning';
import { checkClaim } from '../lines/answers';
import { guideFor, SET_ASIDE_LINE, type LineGuide } from '../lines/guide';
import { ownPrompt } from '../lines/prompting';
import { answerStep, endStep } from '../steps';
import { NO_SAMPLES, picked } from './best-of-n-words';
import { readAddedToChains, sampleStep, tallyStep } from './chains';
import { examplesOption, STEP_BY_STEP } from './prompt-styles';
import { END_LINE } from './one-reply';
import {
  judgeStep,
  rivalsAmongSamples,
  sampleTo,
  scoreOfSample,
  type SampleScoring,
} from './sample-scores';
import { goOnStep, sampler } from './sampler';
import { countVotes, type Vote } from './tally';

const options = z.strictObject({
  samples: samplesOption(5, field(say('Samples (N)', '样本数（N）'))),
  scoring: z
    .enum(['steps', 'whole'])
    .default('steps')
    .meta(
      field(
        say('The judge scores', '评分对象'),
        say(
          'Each step costs a request; a whole sample costs one.',
          '逐步评分每步一次请求；整体评分每个样本一次。',
        ),
      ),
    ),
  combine: combinationSchema
    .default('min')
    .meta(
      field(
        say('A sample’s score', '样本的分数'),
        say(
          'Made from its steps’ scores, when each step has one.',
          '逐步评分时，由各步的分数合成。',
        ),
      ),
    ),
  pick: z
    .enum(['best', 'weighted'])
    .default('best')
    .meta(
      field(
        say('Choose by', '选择方式'),
        say(
          'In a weighted vote, samples with the same answer add their scores.',
          '加权投票时，答案相同的样本把分数相加。',
        ),
      ),
    ),
  examples: examplesOption,
});

export const bestOfN: Strategy<z.infer<typeof options>> = {
  id: 'best-of-n',
  title: say('Best of N', 'N 选一'),
  summary: say(
    'Samples several chains of thought, and takes the one that a judge scores highest.',
    '采样多条思维链，取评判器打分最高的一条。',
  ),
  paper: { title: 'Training Verifiers to Solve Math Word Problems', arxiv: '2110.14168' },
  differs: say(
    'The paper trains its verifier, and ranks 100 samples. Here any evaluator judges 5, and their scores may also weigh a vote.',
    '论文训练了专门的验证器，并对 100 个样本排序。这里默认 5 个样本，可用任意评估器，分数也可以作为投票的权重。',
  ),
  options,
  pseudocode: [
    { id: 'sample', indent: 0, text: say('samples ← model(problem) × N', '样本 ← 模型(题目) × N') },
    SET_ASIDE_LINE,
    { id: 'ask', indent: 1, text: say('finish a sample that was edited', '补全被修改过的样本') },
    {
      id: 'score',
      indent: 0,
      text: say('score each step, or each sample', '给每一步或每个样本评分'),
    },
    {
      id: 'pick',
      indent: 0,
      text: say('answer ← that of the best sample', '答案 ← 最高分样本的答案'),
    },
    { id: 'tally', indent: 1, text: say('or that with the most score in all', '或总分最高的答案') },
    END_LINE,
  ],
  searches: false,
  samples: true,
  roles: ['proposer', 'evaluator'],
  evaluator: 'score',
  backtracking: 'keep',
  prompts: () => ({ proposer: ownPrompt(STEP_BY_STEP, 'examples') }),
  readAdded: readAddedToChains,
  rivalsOf: rivalsAmongSamples,

  performers: {
    ask: sampler({
      ...STEP_BY_STEP,
      async read(context, from, reply) {
        const chain = await STEP_BY_STEP.read(context, from, reply);
        return { ...chain, drafts: withWorking(context.problem, from, chain.drafts) };
      },
    }),
    async claim(context, action) {
      const checked = await checkClaim(context, action);
      if (checked.type !== 'expand' || action.do !== 'expand') return checked;
      const from = stateOf(context, context.tree.thoughts[action.node]);
      return { ...checked, drafts: withWorking(context.problem, from, checked.drafts) };
    },
    tally: countVotes,
  },

  next(tree, settings) {
    const guide = guideFor(tree, ({ kind }) => kind === 'tally');
    const tallies = tree.thoughts.filter(({ kind }) => kind === 'tally');
    const drawing = sampleStep(guide, tallies, settings.samples);
    if (drawing) return drawing;

    const inPlay = tree.thoughts.filter(
      (it) => it.id > 0 && it.kind !== 'tally' && guide.isUsable(it),
    );
    const unfinished = inPlay.find((it) => awaitsMore(guide, it));
    if (unfinished) return goOnStep(guide, sampleTo(tree, unfinished));

    const samples = inPlay.filter(({ final }) => final).map((it) => sampleTo(tree, it));
    const judging = judgeStep(tree, samples, settings);
    if (judging) return judging;
    if (settings.pick === 'best') return pickStep(samples, settings);
    return tallyStep(
      guide,
      tallies,
      samples.flatMap((it) => voteOf(it, settings)),
    );
  },
};

/** In free text an answer is judged with the working before it, as it is in a search. */
function withWorking(problem: Problem, from: Json, drafts: Draft[]): Draft[] {
  if (!problem.sameAnswer) return drafts;
  const answer = drafts[drafts.length - 1];
  const before = drafts.findLast(({ state }) => state !== undefined)?.state ?? from;
  const step = problem.advance(before, answer.text);
  return drafts.with(-1, { ...answer, state: step.legal ? step.state : before });
}

/** A thought that a person added, or went back to, starts one more sample. */
function awaitsMore(guide: LineGuide, thought: Thought): boolean {
  const asked = thought.expansions.at(-1)?.seq ?? 0;
  if (thought.final || isRuledOut(thought)) return false;
  return thought.children.length === 0 || guide.returnedTo(thought) > asked;
}

function hasOwnScore(sample: Thought[]): boolean {
  return sample.some(({ userScore }) => userScore !== null);
}

function pickStep(drawn: Thought[][], scoring: SampleScoring): Step {
  // A person's score wins a tie.
  const samples = drawn.toSorted((a, b) => Number(hasOwnScore(b)) - Number(hasOwnScore(a)));
  const scores = samples.map((it) => scoreOfSample(it, scoring));
  const place = placeOfBest(scores);
  if (place === undefined) return endStep({ outcome: 'exhausted', why: NO_SAMPLES });
  const best = samples[place];
  const reason = picked(scores[place], scores, scoring, hasOwnScore(best));
  const answer = best[best.length - 1];
  const step = { ...answerStep(answer, 'pick'), focus: answer.id };
  const why = joinPhrases(reason, step.why);
  return { ...step, why, actions: step.actions.map((action) => ({ ...action, why })) };
}

function voteOf(sample: Thought[], scoring: SampleScoring): Vote[] {
  const { id, meaning } = sample[sample.length - 1];
  if (meaning === undefined) return [];
  const weight = scoreOfSample(sample, scoring) ?? 0;
  return [hasOwnScore(sample) && weight > 0 ? [id, weight, true] : [id, weight]];
}
