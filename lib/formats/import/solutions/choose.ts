import { answerKey, answerMatcher } from '@/lib/answers';
import {
  combine,
  counted,
  groupAnswers,
  joinPhrases,
  PICKS,
  placeOfBest,
  say,
  type BodyOf,
  type Phrase,
  type Thought,
} from '@/lib/core';

type Ending = Omit<BodyOf<'end'>, 'type'>;
type Choice = [Thought | undefined, Phrase];

/** A run answers with the recorded judge's pick, by each sample's lowest score; else by majority. */
export function endingOf(ends: Thought[], question: string): Ending {
  const [chosen, how] = ends.length === 1 ? [ends[0]] : choose(ends, question);
  const { answer = '', right = null } = chosen?.final ?? {};
  const why = joinPhrases(...[how ?? [], verdictOn(answer, right), tallyOf(ends) ?? []].flat());
  const node = chosen?.id;
  if (right) return { outcome: 'solved', node, answer, why };
  if (right === false || (answer === '' && ends.length > 1))
    return { outcome: 'exhausted', node, why };
  return answer === ''
    ? { outcome: 'stopped', node, why }
    : { outcome: 'answered', node, answer, why };
}

function choose(ends: Thought[], question: string): Choice {
  const scores = ends.map(({ solution }) => combine(solution?.scores ?? [], 'min'));
  if (scores.every((score) => score === null)) return majorityOf(ends, question);
  const [best, total] = [placeOfBest(scores) ?? 0, ends.length];
  const why = say(
    `Sample ${best + 1} of ${total} scored best, going by each one’s lowest score.`,
    `按各自的最低分比较，${total} 个样本中第 ${best + 1} 个最高。`,
  );
  return [ends[best], why];
}

function majorityOf(ends: Thought[], question: string): Choice {
  const groups = groupAnswers(
    ends.map(({ final, meaning }) =>
      final?.answer && meaning !== null ? answerKey(final.answer, true) : null,
    ),
    answerMatcher({ question }),
  );
  const place = PICKS.majority(groups.map((group) => ({ group, score: null })));
  if (place === undefined) return [undefined, say('There are no scores.', '没有分数。')];
  const votes = groups.filter((group) => group === groups[place]).length;
  const why = say(
    `There are no scores, so the commonest answer is taken, with ${votes} of ${ends.length} votes.`,
    `没有分数，因此取最常见的答案，它在 ${ends.length} 票中得到 ${votes} 票。`,
  );
  return [ends[place], why];
}

function verdictOn(answer: string, right: boolean | null): Phrase {
  if (answer === '') return say('No final answer was found.', '没有找到最终答案。');
  if (right === null) return say('The answer could not be checked.', '这个答案无法核对。');
  return right
    ? say('The answer is right.', '答案正确。')
    : say('The answer is wrong.', '答案错误。');
}

function tallyOf(ends: Thought[]): Phrase | undefined {
  if (ends.length === 1 || ends.every(({ final }) => (final?.right ?? null) === null)) return;
  const right = ends.filter(({ final }) => final?.right).length;
  return say(
    `In all, ${counted(right, 'sample is', 'samples are')} right.`,
    `共有 ${right} 个样本是对的。`,
  );
}
