import { numberIn } from '@/lib/answers';
import {
  inLanguage,
  pick,
  say,
  stepReducer,
  type Knowledge,
  type Language,
  type Oracle,
  type Problem,
} from '@/lib/core';
import { formatNumber } from '@/lib/tools';
import { answerLine, type FreeState } from './problem';

const ADMISSION = say(
  'As the practice model I cannot work this out. I only know the expected answer that came with it.',
  '作为练习模型，我无法真正解题，只知道题目附带的预期答案。',
);
const UNSURE = [say('I cannot tell', '无法确定'), say('I do not know', '我不知道')];

/** What the practice model can do with a problem of which it knows only the expected answer. */
export function knownAnswer(
  problem: Problem<FreeState>,
  expected: string,
  language: Language,
  /** Believable wrong answers, such as a question's other choices. */
  others: string[] = [],
  admits = (step: string, admission: string): boolean => step === admission,
): { knowledge: Knowledge<FreeState>; oracle: Oracle<FreeState> } {
  const admission = inLanguage(ADMISSION, language);
  const onlyAdmits = stepReducer((soFar, step) => soFar && admits(step, admission), true);
  // Worked out on first use, since reading a list opens every row.
  let answers: string[] | undefined;
  const all = (): string[] =>
    (answers ??= [expected, ...wrongAnswers(problem, expected, language, others)]);
  return {
    knowledge: {
      moves({ steps, answer }) {
        if (answer !== undefined) return [];
        if (steps.length === 0) return [admission];
        return all().map((it) => answerLine(it.replace(/\s+/g, ' '), language));
      },
      slip: () => undefined,
      answer: ({ answer }, random) => answer ?? pick(all(), random),
    },
    oracle(state) {
      const standing = problem.standing(state);
      if (standing.is === 'final') {
        return standing.right === null ? 'unknown' : standing.right ? 'yes' : 'no';
      }
      return onlyAdmits(state) ? 'yes' : 'unknown';
    },
  };
}

function wrongAnswers(
  problem: Problem<FreeState>,
  expected: string,
  language: Language,
  others: string[],
): string[] {
  const number = numberIn(expected);
  const invented =
    number === undefined
      ? UNSURE.map((phrase) => inLanguage(phrase, language))
      : [number + 1, number - 2, number + 10].map(formatNumber);
  const candidates = (others.length > 0 ? others : invented).filter((answer) => {
    const standing = problem.standing({ steps: [], answer });
    return standing.is === 'final' && standing.right !== true;
  });
  return candidates.length > 0 ? candidates : invented;
}
