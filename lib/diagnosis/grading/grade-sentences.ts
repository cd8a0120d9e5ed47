import { counted, joinPhrases, say, type Phrase } from '@/lib/core';
import { formatAuc, formatPercent, formatSigned } from '../figures';
import type { JudgeComparison } from './compare-judges';
import type { Grade } from './grade';
import type { GradedRun } from './graded-run';
import { FEWEST_PROBLEMS } from './intervals';
import type { Target } from './labelled-run';
import type { GradeUnit } from './measures';

/** What the judge has to tell apart. */
const PAIRS: Record<Target['truth'], Record<GradeUnit, Phrase>> = {
  correct: {
    steps: say('a correct step above a wrong one', '正确步骤排在错误步骤之前'),
    solutions: say('a sound solution above a flawed one', '无误的解答排在有错的解答之前'),
  },
  viable: {
    steps: say('a viable step above a dead one', '可行步骤排在死路之前'),
    solutions: say('a right answer above a wrong one', '答对的解答排在答错的之前'),
  },
};

export function gradeHeadline(grade: Grade, { truth }: Target): Phrase {
  const { auc, interval, good, bad } = grade[grade.level];
  if (auc === null) {
    return good + bad === 0
      ? say(
          'I cannot tell: no case has both a known truth and a readable score.',
          '无法判断：没有任何案例同时具有已知的真值和可解析的分数。',
        )
      : say(
          `I cannot tell: a judge is graded on good cases against bad ones, and every scored case here is ${good > 0 ? 'good' : 'bad'}.`,
          `无法判断：评测需要好坏两类案例，而这里有分数的案例全都是${good > 0 ? '好' : '坏'}的。`,
        );
  }
  const pair = PAIRS[truth][grade.level];
  const figure = say(
    `It ranks ${pair.en} ${formatPercent(auc)} of the time, where a coin gets 50%.`,
    `它把${pair.zh}的比例为 ${formatPercent(auc)}（抛硬币是 50%）。`,
  );
  return joinPhrases(figure, againstChance(interval));
}

function againstChance(interval: [number, number] | null): Phrase {
  if (!interval) {
    return say(
      'The problems are too few to say how sure that is.',
      '题目太少，无法说明这有多可靠。',
    );
  }
  if (interval[0] > 0.5) return say('That is better than chance.', '这好于随机。');
  if (interval[1] < 0.5) {
    return say(
      'That is worse than chance: are its scores upside down?',
      '这比随机还差：分数的方向是不是反了？',
    );
  }
  return say('That cannot be told from chance.', '这与随机无法区分。');
}

interface Circumstances {
  runs: readonly GradedRun[];
  simulated: boolean;
  notes: Phrase[];
  /** Runs with a known truth that the judge has not scored. */
  unscored: number;
}

export function gradeCautions(grade: Grade, given: Circumstances): Phrase[] {
  const { runs, simulated, notes, unscored } = given;
  const { unread, level } = grade;
  const asked = unread + grade[level].good + grade[level].bad;
  const doubtful = runs
    .flatMap(({ steps }) => steps)
    .filter(({ good, verdict }) => !good && verdict.source === 'rollouts').length;
  return [
    simulated &&
      say(
        'These scores come from the practice model, a simulator that reads no prompt. They say nothing about a real model.',
        '这些分数来自练习模型。它是不读提示词的模拟器，不能说明真实模型的表现。',
      ),
    unread > 0 &&
      say(
        `${unread} of ${asked} scores could not be read. The AUC leaves them out, and may flatter the judge.`,
        `${asked} 个分数中有 ${unread} 个无法解析。AUC 不含这些，可能偏高。`,
      ),
    unscored > 0 &&
      say(
        `It has no scores for ${counted(unscored, 'other run')} with a known truth.`,
        `另有 ${unscored} 次真值已知的运行没有它的分数。`,
      ),
    doubtful > 0 &&
      say(
        `For ${counted(doubtful, 'step')}, dead means only that no rollout ended right. More rollouts might show some viable.`,
        `有 ${doubtful} 个步骤只因为推演都没答对而算作死路。再多推演几次，其中一些可能是可行的。`,
      ),
    ...notes,
  ].filter((it) => it !== false);
}

/** Rollouts go where a run failed, so the cases that they settle are the old judge's worst. */
export const CHOSEN_BY_FAILURE = say(
  'Some truths come from rollouts, which were spent where the runs failed. That can flatter any other judge, so confirm a gain by running it on new problems.',
  '部分真值来自推演，而推演专挑运行失败的地方。这会让任何别的评判器都显得更好，所以请在新的题目上实际运行，确认确有提升。',
);

export function comparisonVerdict(
  comparison: JudgeComparison,
  own: Phrase,
  other: Phrase,
  heldOut: boolean,
): Phrase {
  const { before, after, interval, problems, verdict } = comparison[comparison.by];
  if (!interval) {
    return say(
      `I cannot tell which is better. That takes at least ${FEWEST_PROBLEMS} problems that both have scored, with good and bad cases in several; there ${problems === 1 ? 'is' : 'are'} ${problems}.`,
      `无法判断哪个更好。至少需要 ${FEWEST_PROBLEMS} 道两者都评过分的题，并且其中几道同时有好坏案例；现在有 ${problems} 道。`,
    );
  }
  const [ours, theirs] = [own, other].map(({ en, zh = en }) => ({ en: `“${en}”`, zh: `“${zh}”` }));
  const where = heldOut
    ? say(`on ${problems} held-out problems`, `在 ${problems} 道留出的题上`)
    : say(`on ${problems} problems`, `在 ${problems} 道题上`);
  const opening =
    verdict === 'noise'
      ? say(
          `${ours.en} is no better than ${theirs.en} ${where.en}, nor worse: the difference is within noise.`,
          `${where.zh}，${ours.zh}不比${theirs.zh}更好，也不更差：差别在噪声范围内。`,
        )
      : say(
          `${ours.en} is ${verdict} than ${theirs.en} ${where.en}, by more than noise.`,
          `${where.zh}，${ours.zh}比${theirs.zh}更${verdict === 'better' ? '好' : '差'}，差别超出了噪声。`,
        );
  const [is, was, low, high] = [
    formatAuc(after),
    formatAuc(before),
    ...interval.map((end) => formatSigned(end)),
  ];
  return joinPhrases(
    opening,
    say(
      `The AUC is ${is} against ${was}, a difference between ${low} and ${high}.`,
      `AUC 为 ${is} 对 ${was}，差值在 ${low} 到 ${high} 之间。`,
    ),
  );
}
