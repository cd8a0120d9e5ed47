import {
  inLanguage,
  say,
  seededRandom,
  shuffled,
  type Context,
  type Evaluator,
  type Judgement,
  type Reading,
  type Rehearsal,
  type Thought,
} from '@/lib/core';
import { rehearseRamble } from '../practice/opinion';
import { promptVariables } from '../prompts/defaults';
import { numberFrom, reasonThen } from '../prompts/grammar';
import { promptFor } from '../prompts/prompt-for';
import { checkTemplate } from '../prompts/template';
import { readChoice } from '../replies/choice';
import { JUDGE_TEMPERATURE, requireCandidates } from './by-model';
import { objectSchema, UNREAD } from './rating-method';
import { commonGround, listCandidates, opinionOf } from './subject';

export type BallotKind = 'vote' | 'pairwise';

const NO_CHOICE = say('The reply chose none of the candidates.', '回复没有选出任何一个候选。');
const FORMAT = say(
  'Reply with one JSON object that has "reason", your comparison in a sentence or two, and then "choice", the number of the best candidate.',
  '请用一个 JSON 对象回复：先写 "reason"（一两句比较），再写 "choice"（最佳候选的编号）。',
);
const PRACTICE_REASON = say('This one looks closest to a solution.', '这一个看起来最接近解答。');

export function verifyBallotPrompt(kind: BallotKind): Evaluator['verify'] {
  return ({ spec, task }) => {
    checkTemplate(spec.evaluator.prompt, promptVariables(task.problem, kind), 'evaluator.prompt');
    requireCandidates(spec.evaluator.prompt);
  };
}

/** Models favour what they see first, so the order is drawn from the seed and the texts. */
export function inShownOrder(context: Context, thoughts: Thought[], round: number): Thought[] {
  const texts = thoughts.map(({ text }) => text).join('\n');
  return shuffled(thoughts, seededRandom(context.spec.seed, 'ballot', round, texts));
}

/** Asks for the best of the thoughts as shown. Each gets a reading per sample: 1 if it was chosen. */
export async function castBallots(
  context: Context,
  kind: BallotKind,
  shown: Thought[],
  { round, samples }: { round: number; samples: number },
): Promise<Map<Thought, Reading[]>> {
  const { evaluator, language } = context.spec;
  const own = evaluator.kind === kind ? evaluator.prompt : undefined;
  const { asked } = promptFor(context, commonGround(context, shown), {
    name: kind,
    own,
    variables: { candidates: listCandidates(context, shown), format: inLanguage(FORMAT, language) },
    grammar: reasonThen([['choice', numberFrom(1, shown.length)]]),
    schema: objectSchema({ reason: 'string', choice: 'integer' }),
    cues: { format: 'ballot format' },
  });
  const answers = await context.ask({
    role: 'evaluator',
    ...asked,
    temperature: JUDGE_TEMPERATURE,
    samples,
    round,
    rehearse: (stage) => rehearseRamble(stage, language) ?? rehearseChoice(context, stage, shown),
  });
  const choices = answers.map(({ text }) => readChoice(text, { least: 1, most: shown.length }));
  const readingsOf = (place: number): Reading[] =>
    answers.map(({ origin, flag }, i) => {
      const found = choices[i];
      if (!found) return { value: null, flag: flag ?? NO_CHOICE, origin };
      const label = `#${found.choice}`;
      return {
        value: found.choice === place ? 1 : 0,
        label,
        flag,
        origin: { ...origin, span: found.span },
      };
    });
  return new Map(shown.map((thought, i) => [thought, readingsOf(i + 1)]));
}

function rehearseChoice(context: Context, stage: Rehearsal, shown: Thought[]): string {
  const worths = shown.map((thought) => opinionOf(context, stage, thought).worth);
  const choice = worths.indexOf(worths.reduce((a, b) => Math.max(a, b))) + 1;
  return JSON.stringify({ reason: inLanguage(PRACTICE_REASON, context.spec.language), choice });
}

/** The share of the readable ballots that a thought won. `place` is its number in the prompt. */
export function shareOfBallots(kind: BallotKind, readings: Reading[], place?: number): Judgement {
  const cast = readings.filter(({ value }) => value !== null).length;
  if (cast === 0) return { evaluator: kind, score: null, readings, why: UNREAD };
  const won = readings.filter(({ value }) => value === 1).length;
  const why =
    place === undefined
      ? say(`It won ${won} of ${cast} comparisons.`, `在 ${cast} 次比较中赢了 ${won} 次。`)
      : say(
          `Shown as #${place}, it got ${won} of ${cast} votes.`,
          `作为第 ${place} 个候选，在 ${cast} 票中得到 ${won} 票。`,
        );
  return { evaluator: kind, score: won / cast, raw: won, readings, why };
}

/** A lone candidate wins without a call. */
export function unopposed(kind: BallotKind): Judgement {
  const why = say('It was the only candidate.', '它是唯一的候选。');
  return { evaluator: kind, score: 1, why };
}
