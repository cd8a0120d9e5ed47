import { formatCount, joinPhrases, say, type Phrase } from '@/lib/core';
import type { SweepPoint } from './sweep';

export function widthOf({ settings }: SweepPoint): number | undefined {
  return settings.options?.width as number | undefined;
}

/** The most solved, at the fewest requests. */
function bestOf(points: SweepPoint[]): SweepPoint | undefined {
  return points.toSorted((a, b) => b.solved.count - a.solved.count || a.requests - b.requests)[0];
}

/** Answers "is this evaluator worth its cost, and what should I run?" from a finished sweep. */
export function verdictOn(points: SweepPoint[]): Phrase | null {
  // The oracle is a yardstick, and no search that anyone could run.
  const best = bestOf(points.filter(({ judge }) => judge !== 'oracle'));
  if (!best) return null;
  if (best.solved.count === 0) return points.some((it) => it.unchecked) ? UNCHECKED : NONE_SOLVED;
  const worth = worthOf(points);
  return worth ? joinPhrases(worth, cheapest(best)) : cheapest(best);
}

const UNCHECKED = say(
  'I cannot tell whether the evaluator is worth its cost: nothing can check these answers, so no search counts as solved. Give the problems expected answers.',
  '无法判断评估器是否值得它的开销：这些答案无法核对，所以没有哪次搜索算作解出。请给题目加上预期答案。',
);
const NONE_SOLVED = say(
  'I cannot tell whether the evaluator is worth its cost: on these answers no search solves anything, with it or without it.',
  '无法判断评估器是否值得它的开销：就这些回答而言，无论用不用它，都没有哪种搜索能解出任何一题。',
);

function worthOf(points: SweepPoint[]): Phrase | undefined {
  const unjudged = points.filter(({ judge }) => judge === 'none');
  const judged = bestOf(points.filter(({ judge }) => judge === 'recorded'));
  const plain = bestOf(unjudged);
  if (!judged || !plain) return undefined;
  const { count, total } = judged.solved;
  const [rival = plain] = unjudged
    .filter(({ solved }) => solved.count >= Math.max(1, count))
    .sort((a, b) => a.requests - b.requests);
  const [cost, rivalCost] = [judged.requests, rival.requests].map(formatCount);
  const figures = say(
    `at its best it solves ${count} of ${total} in ${cost} requests, and a search without it solves ${rival.solved.count} in ${rivalCost}.`,
    `它最多解出 ${total} 题中的 ${count} 题，用了 ${cost} 次请求；不用评估器能解出 ${rival.solved.count} 题，用了 ${rivalCost} 次。`,
  );
  const beaten = count === 0 || (rival.solved.count >= count && rival.requests <= judged.requests);
  return beaten
    ? say(
        `On these answers the evaluator is not worth its cost: ${figures.en}`,
        `就这些回答而言，评估器不值得它的开销：${figures.zh}`,
      )
    : say(
        `On these answers the evaluator helps: ${figures.en}`,
        `就这些回答而言，评估器有帮助：${figures.zh}`,
      );
}

function cheapest(point: SweepPoint): Phrase {
  const width = widthOf(point);
  const search = width
    ? say(`a beam of ${width}`, `束宽为 ${width} 的束搜索`)
    : say('depth first', '深度优先搜索');
  const judge =
    point.judge === 'none'
      ? say('with no evaluator', '不用评估器')
      : say('with this evaluator', '使用这个评估器');
  const { count, total } = point.solved;
  const cost = formatCount(point.requests);
  return say(
    `The cheapest search that solves the most is ${search.en} ${judge.en}: ${count} of ${total} in ${cost} requests.`,
    `解出最多且最省的是${judge.zh}的${search.zh}：${total} 题中解出 ${count} 题，用了 ${cost} 次请求。`,
  );
}
