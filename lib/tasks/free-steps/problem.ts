import { answerKey, answerMatcher, loadMaths } from '@/lib/answers';
import {
  fingerprint,
  inLanguage,
  say,
  stateWith,
  stepListOf,
  stepReducer,
  withStep,
  type Language,
  type Problem,
  type Tool,
  type CheckVerdict,
} from '@/lib/core';
import { isPleasantry } from '@/lib/reasoning';
import { calculator, toolIn } from '@/lib/tools';
import type { AnswerChecker } from './judge';
import { wrongSum } from './sums';

export type FreeState = { steps: string[]; answer?: string };

export interface FreeSteps {
  title: string;
  statement: string;
  language: Language;
  judge: AnswerChecker;
  /** What the statement's letters A, B, C and so on stand for. */
  choices?: string[];
  /** The answer is a step too, so this is one more than the steps of the working. */
  maxDepth?: number;
  tools?: Tool[];
}

const USUAL_DEPTH = 8;
const ANSWER_LINE =
  /^[\s*_#>]{0,8}(?:(?:the )?(?:final )?answer[*_ ]{0,3}(?:is\b[*_]{0,2}[:：]?|[:：])|(?:最终)?答案[*_]{0,2}[是为:：][:：]?|答[:：])(?:\*\*|__)?/i;
const DRESSED_WORD =
  /^(?:\*\*)?(?:(?:\$\$?|\\[[(])?\s?\\boxed\{)?([^\s*\\{}.。]+(?:\.\d+)?)(?:\}\s?(?:\$\$?|\\[\])])?)?(?:\*\*)?[.。]?$/;

const STEP_FORMAT = say(
  'One sentence on one line that makes one deduction or calculation. Once the answer is known, the step is "Answer: " and the answer alone.',
  '每步一行，用一句话完成一次推理或计算。得出答案后，这一步写“答案：”，后面只写答案。',
);
const ANSWER_FORMAT = say(
  'the answer alone, such as a number or a name, with no explanation',
  '只写答案本身，例如一个数或一个名称，不要解释',
);
const NO_STEPS = say('(no steps yet)', '（还没有步骤）');
const EMPTY = say('The step is empty.', '这一步是空的。');
const OVER = say('This line already has its answer.', '这条思路已经有答案了。');

const fingerprintOfSteps = stepReducer((earlier, step) => fingerprint(plainly(step), earlier), 0);

/** A problem that is worked in steps of free text, until one of them gives an answer. */
export function freeSteps(given: FreeSteps): Problem<FreeState> {
  const { title, statement, language, judge, maxDepth = USUAL_DEPTH } = given;
  const setting = { question: statement, choices: given.choices };
  const judged = (answer: string, labelled: boolean): Omit<CheckVerdict, 'meaning'> => ({
    answer: unwrapped(answer),
    ...judge(answer, { ...setting, labelled }),
  });
  // Reading one step asks for its standing several times, and checking an answer is slow.
  let latest: { state: FreeState; verdict: Omit<CheckVerdict, 'meaning'> } | undefined;
  return {
    title,
    statement,
    stepFormat: inLanguage(STEP_FORMAT, language),
    answerFormat: inLanguage(ANSWER_FORMAT, language),
    start: { steps: [] },
    maxDepth,
    freeText: true,
    tools: given.tools ?? [toolIn(language, calculator)],
    show({ steps, answer }) {
      const lines = answer === undefined ? steps : [...steps, answerLine(answer, language)];
      return lines.join('\n') || inLanguage(NO_STEPS, language);
    },
    key(state) {
      const steps = fingerprintOfSteps(state).toString(36);
      if (state.answer === undefined) return steps;
      return `${steps}=${fingerprint(answerKey(state.answer, true)).toString(36)}`;
    },
    // A line that ends in a colon introduces steps, and is not one.
    isStep: (line) =>
      /[\p{L}\p{N}]/u.test(line) && !/[:：]\*{0,2}$/.test(line.trim()) && !isPleasantry(line),
    advance(state, step) {
      const text = step.trim();
      if (state.answer !== undefined) return { legal: false, why: OVER };
      const answer = answerIn(text);
      if (text === '' || answer === '') return { legal: false, why: EMPTY };
      const steps = stepListOf(state);
      if (answer !== undefined) return { legal: true, state: stateWith(steps, { answer }), text };
      const next: FreeState = stateWith(withStep(steps, text));
      const why = wrongSum(text);
      return why ? { legal: false, why, claimed: next } : { legal: true, state: next, text };
    },
    // A stage's reply with no label is both its last step and its answer.
    standing(state) {
      const { answer } = state;
      if (answer === undefined) return { is: 'open' };
      if (latest?.state !== state) {
        latest = { state, verdict: judged(answer, answer !== stepListOf(state)?.last) };
      }
      return { is: 'final', ...latest.verdict };
    },
    check(text) {
      const stated = answerIn(text);
      const [answer, labelled] = [stated ?? text.trim(), stated !== undefined];
      return { ...judged(answer, labelled), meaning: answerKey(answer, labelled) };
    },
    sameAnswer: answerMatcher(setting),
    prepare: loadMaths,
  };
}

export function answerLine(answer: string, language: Language): string {
  return inLanguage(say(`Answer: ${answer}`, `答案：${answer}`), language);
}

function answerIn(text: string): string | undefined {
  const label = ANSWER_LINE.exec(text);
  return label
    ? text
        .slice(label[0].length)
        .trim()
        .replace(/^\*\*(.*)\*\*$|\*\*$/s, '$1')
    : undefined;
}

/** A one-word answer without its dress: "**42**", "42." and "$\boxed{42}$" are all 42. */
function unwrapped(answer: string): string {
  return DRESSED_WORD.exec(answer)?.[1] ?? answer;
}

function plainly(step: string): string {
  return step.toLowerCase().replace(/\s+/g, ' ');
}
