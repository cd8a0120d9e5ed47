import { counted, formatCount, joinPhrases, say, type Phrase } from '@/lib/core';
import { formatAuc } from '../figures';
import { FEWEST_PROBLEMS } from '../grading/intervals';
import type { ExperimentFigures } from './comparison';
import { describePicks } from './pick-again';
import { CHANGES, type Rescored } from './rescored';

/** From this share of unread replies on, the order of the list decides too much. */
const MANY_UNREAD = 0.2;
const MOSTLY_KNOWN = 0.9;

export function experimentHeadline(figures: ExperimentFigures, thoughts: Rescored[]): Phrase {
  const { counts, flipped, undecided } = figures;
  if (counts.all === 0) return say('No run is left to compare.', '已经没有可以比较的运行。');
  const unread = thoughts.filter(({ after, replies }) => replies && after.score === null).length;
  if (unread >= MANY_UNREAD * counts.all) {
    const [some, all] = [unread, counts.all].map(formatCount);
    return say(
      `I cannot tell whether it helps: no score could be read for ${some} of ${all} thoughts.`,
      `无法判断它是否有帮助：${all} 个想法中有 ${some} 个读不出分数。`,
    );
  }
  const picks = describePicks(thoughts);
  if (picks) return picks;
  if (flipped.total === 0) {
    return say(
      'Nothing here was pruned by score, so only the scores are compared.',
      '这里没有按分数剪枝，所以只比较分数。',
    );
  }
  if (flipped.count > 0) return onFlips(figures, thoughts);
  if (undecided === 0) return say('No prune decision changes.', '没有任何剪枝决定发生变化。');
  return say(
    `No prune decision changes on the scores, and ${counted(undecided, 'tied thought')} would go to a new vote.`,
    `仅凭分数，没有剪枝决定发生变化；另有 ${undecided} 个平分的想法需要重新投票。`,
  );
}

function onFlips(
  { counts, runsRescued, runsEndangered }: ExperimentFigures,
  thoughts: Rescored[],
): Phrase {
  const { rescued, lost, unknown, flipped } = counts;
  const learn = say(
    'Use Find out or label them, and this result will follow.',
    '请用“查明”或给它们加标注，这里的结果会随之更新。',
  );
  const mayRescue = thoughts.some((it) => CHANGES.unknown(it) && it.after.kept);
  if (unknown > 0 && rescued === 0 && (mayRescue || lost === 0)) {
    const losses = say(
      `It does prune ${counted(lost, 'viable thought')} that had been kept.`,
      `可以确定的是，它剪掉了 ${lost} 个原先保留的可行想法。`,
    );
    const doubt = say(
      `I cannot tell whether it helps. It flips ${counted(flipped, 'prune decision')}, and for ${unknown} of them nothing shows where the thought leads.`,
      `无法判断它是否有帮助。${flipped} 个剪枝决定发生翻转，其中 ${unknown} 个想法通向哪里还不知道。`,
    );
    return joinPhrases(doubt, ...(lost > 0 ? [losses] : []), learn);
  }
  const known = say(
    `It rescues ${counted(rescued, 'viable thought')} and loses ${lost}: ${counted(runsRescued, 'failed run')} would get past the cut that lost ${runsRescued === 1 ? 'it' : 'them'}, and ${runsEndangered} would be lost at a new one.`,
    `救回 ${rescued} 个可行的想法，丢掉 ${lost} 个：${runsRescued} 次失败的运行能通过原先出问题的那一层，另有 ${runsEndangered} 次会在新的地方丢失。`,
  );
  const rest = say(
    `I cannot tell of ${counted(unknown, 'more thought')} whose fate it changes.`,
    `另有 ${unknown} 个想法的去留改变了，但好坏无法判断。`,
  );
  return unknown > 0 ? joinPhrases(known, rest, learn) : known;
}

export function warningsOn({ auc }: ExperimentFigures, thoughts: Rescored[]): Phrase[] {
  const total = (name: 'asked' | 'unread'): number =>
    thoughts.reduce((sum, { replies }) => sum + (replies?.[name] ?? 0), 0);
  const [unread, asked] = [total('unread'), total('asked')];
  const unscored = thoughts.some(({ after, replies }) => replies && after.score === null);
  const scores = new Set(thoughts.flatMap(({ after }) => after.score ?? []));
  const [some, all] = [unread, asked].map(formatCount);
  const steps = thoughts.filter(({ isAnswer }) => !isAnswer);
  const known = steps.filter(({ truth }) => truth !== 'unknown').length;
  const [few, many] = [known, steps.length].map(formatCount);
  const warnings = [
    (unscored || (unread > 0 && unread >= MANY_UNREAD * asked)) &&
      say(
        `${some} of ${all} replies could not be read. A thought with no score ranks last, or passes a threshold. Check that the prompt says how to reply, as {{format}} does.`,
        `${all} 条回复中有 ${some} 条无法读取。没有分数的想法排在最后，或直接通过阈值。请检查提示词是否说明了回复格式（可用 {{format}}）。`,
      ),
    scores.size === 1 &&
      thoughts.filter(({ after }) => after.score !== null).length > 2 &&
      say(
        'It gave every thought the same score, so it tells none of them apart.',
        '它给每个想法的分数都一样，因此无法区分它们。',
      ),
    thoughts.length > 0 &&
      asked + scores.size === 0 &&
      say(
        'No thought got a score, so order alone decided.',
        '没有任何想法得到分数，取舍完全由顺序决定。',
      ),
    auc?.of === 'viable' &&
      auc.interval !== null &&
      known < MOSTLY_KNOWN * steps.length &&
      say(
        `The AUC rests on the ${few} of ${many} steps whose truth is known. Which those are depends on the old scores, so it may flatter either judge. Confirm a fix by running it on other problems.`,
        `AUC 只依据 ${many} 个步骤中已知好坏的 ${few} 个。哪些步骤已知取决于旧的分数，因此可能偏向任何一方。请在别的题目上运行，以确认修改有效。`,
      ),
  ];
  return warnings.filter((warning) => warning !== false);
}

/** What the AUC did, and whether that is more than noise. */
export function describeAuc({ auc }: Pick<ExperimentFigures, 'auc'>): Phrase {
  if (!auc) {
    return say(
      'There is no AUC: it needs a scored step that is known to be good, and one that is known to be bad.',
      '无法计算 AUC：至少需要一个已知为好、一个已知为坏的已评分步骤。',
    );
  }
  const { of, before, after, interval, problems, verdict } = auc;
  const name =
    of === 'viable'
      ? say('AUC for telling viable steps from dead ones', '区分可行与走不通步骤的 AUC')
      : say('AUC for telling correct steps from wrong ones', '区分正确与错误步骤的 AUC');
  const [was, is] = [before, after].map(formatAuc);
  if (before === null || after === null) {
    return say(
      `${name.en}: ${is}. There are no old scores to compare.`,
      `${name.zh}：${is}。没有可供比较的旧分数。`,
    );
  }
  const change = say(`${name.en}: ${was} → ${is}.`, `${name.zh}：${was} → ${is}。`);
  if (!interval) {
    const few =
      problems < FEWEST_PROBLEMS
        ? say(`it rests on ${counted(problems, 'problem')}`, `只有 ${problems} 道题作依据`)
        : say('it rests on too few known steps', '已知好坏的步骤太少');
    return joinPhrases(
      change,
      say(
        `I cannot tell whether that is more than noise: ${few.en}.`,
        `无法判断这是否只是噪声：${few.zh}。`,
      ),
    );
  }
  const [gain, low, high] = [after - before, ...interval].map(signed);
  const said = {
    better: say('That is better by more than noise', '这一提升超出了噪声范围'),
    worse: say('That is worse by more than noise', '这一下降超出了噪声范围'),
    noise: say('That is within noise', '这一差别在噪声范围之内'),
  }[verdict as 'better' | 'worse' | 'noise'];
  return joinPhrases(
    change,
    say(
      `${said.en}: ${gain}, with a 95% interval of ${low} to ${high} over ${problems} problems.`,
      `${said.zh}：${gain}，${problems} 道题上的 95% 区间为 ${low} 到 ${high}。`,
    ),
  );
}

function signed(difference: number): string {
  const size = Math.abs(difference).toFixed(3);
  return Number(size) === 0 ? size : `${difference < 0 ? '−' : '+'}${size}`;
}
