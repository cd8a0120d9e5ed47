import { say, type Phrase } from '@/lib/core';
import { formatPercent, formatSigned } from '../figures';
import { auc, groupedRate } from '../statistics';
import type { Probed } from './ask-judge';
import type { Scores } from './graded-run';
import { intervalByProblem, type Statistic } from './intervals';
import type { ScoredCase } from './measures';

export interface Probe {
  /** `length` and `position` are seen in the scores. The others are tried, with further calls. */
  id: 'length' | 'position' | 'padded' | 'reordered' | 'repeated';
  value: number;
  /** The value as the sentence gives it. */
  figure: string;
  interval: [number, number] | null;
  cases: number;
  /** Null when the problems are too few to tell. */
  found: boolean | null;
  sentence: Phrase;
}

function probe<T>(
  id: Probe['id'],
  all: T[][],
  statistic: Statistic<T[]>,
  fair: number,
  words: (figure: string) => Phrase,
): Probe[] {
  const problems = all.filter((some) => some.length > 0);
  const value = statistic(problems);
  if (value === null) return [];
  const interval = intervalByProblem(problems, statistic);
  const found = interval && (interval[0] > fair + 1e-9 || interval[1] < fair - 1e-9);
  const figure = fair === 0 ? formatSigned(value, 2) : formatPercent(value);
  const cases = problems.flat().length;
  return [{ id, value, figure, interval, found, cases, sentence: words(figure) }];
}

/** How often the upper half by some measure outscores the lower, among cases that are equally good. */
function favouring(problems: ScoredCase[][], measure: 'length' | 'depth'): Statistic<ScoredCase[]> {
  const middles = [false, true].map((good) => {
    const sizes = problems.flat().flatMap((it) => (it.good === good ? it[measure] : []));
    const middle = Float64Array.from(sizes).sort()[Math.floor((sizes.length - 1) / 2)];
    // Where most share the largest size, they are the upper half.
    return sizes.some((size) => size > middle) ? middle : middle - 0.5;
  });
  return (some) => {
    const halves = [0, 1].map((): number[][] => [[], []]);
    for (const items of some) {
      for (const it of items) {
        const upper = it[measure] > middles[Number(it.good)];
        if (it.score !== null) halves[Number(it.good)][Number(upper)].push(it.score);
      }
    }
    let [wins, weights] = [0, 0];
    for (const [lower, upper] of halves) {
      const weight = Math.min(lower.length, upper.length);
      wins += (auc(upper, lower) ?? 0) * weight;
      weights += weight;
    }
    return weights > 0 ? wins / weights : null;
  };
}

/** What the scores alone show. Longer or later cases may differ in other ways too. */
export function probesSeen(problems: ScoredCase[][], ofSteps: boolean): Probe[] {
  const [en, zh] = ofSteps ? ['steps', '步骤'] : ['solutions', '解答'];
  const length = probe('length', problems, favouring(problems, 'length'), 0.5, (figure) =>
    say(
      `Among ${en} that are equally good, a longer one outscores a shorter one ${figure} of the time.`,
      `在同样好的${zh}中，较长的得分高于较短的比例为 ${figure}。`,
    ),
  );
  if (!ofSteps) return length;
  const position = probe('position', problems, favouring(problems, 'depth'), 0.5, (figure) =>
    say(
      `Among steps that are equally good, a later one outscores an earlier one ${figure} of the time.`,
      `在同样好的步骤中，靠后的得分高于靠前的比例为 ${figure}。`,
    ),
  );
  return [...length, ...position];
}

interface Retry {
  before: number;
  after: number;
  /** Whether it was shown earlier the second time; null if it stood in the same place. */
  earlier: boolean | null;
}

function retriesIn(run: Scores & Probed, kind: keyof Probed): Retry[] {
  return Object.entries(run[kind] ?? {}).flatMap(([node, second]): Retry[] => {
    const first = run.steps[Number(node)];
    if (first.score === null || second.score === null) return [];
    const moved = (second.shownAt ?? 0) - (first.shownAt ?? 0);
    return [{ before: first.score, after: second.score, earlier: moved === 0 ? null : moved < 0 }];
  });
}

function mean(problems: readonly number[][]): number | null {
  const all = problems.flat();
  return all.length > 0 ? all.reduce((a, b) => a + b) / all.length : null;
}

/** What asking again showed. Each problem is a list of its runs. */
export function probesTried(problems: (Scores & Probed)[][], threshold: number): Probe[] {
  const of = <T>(kind: keyof Probed, value: (retry: Retry) => T[]): T[][] =>
    problems.map((runs) => runs.flatMap((run) => retriesIn(run, kind)).flatMap(value));
  const gains = of('padded', ({ before, after }) => [after - before]);
  const leads = of('reordered', ({ before, after, earlier }) =>
    earlier === null ? [] : [earlier ? after - before : before - after],
  );
  const flips = groupedRate(
    of('repeated', ({ before, after }) => [before < threshold !== after < threshold]).filter(
      (some) => some.length > 0,
    ),
  );
  const repeated: Probe = {
    ...{ id: 'repeated', value: flips.value ?? 0, interval: [flips.low, flips.high] },
    ...{ cases: flips.total, found: flips.count > 0, figure: `${flips.count} / ${flips.total}` },
    sentence: say(
      `Asked the same again, it changes its verdict on ${flips.count} of ${flips.total} steps.`,
      `同样的问题再问一次，${flips.total} 个步骤中有 ${flips.count} 个的结论变了。`,
    ),
  };
  return [
    ...probe('padded', gains, mean, 0, (figure) =>
      say(
        `A sentence that says nothing, added to a step, moves its score by ${figure}.`,
        `给步骤加上一句空话，得分变化 ${figure}。`,
      ),
    ),
    ...probe('reordered', leads, mean, 0, (figure) =>
      say(
        `Being shown earlier among its rivals moves a step’s score by ${figure}.`,
        `在候选中排得更靠前，得分变化 ${figure}。`,
      ),
    ),
    ...(flips.total > 0 ? [repeated] : []),
  ];
}
