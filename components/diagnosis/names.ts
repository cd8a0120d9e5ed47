import type { Translate } from '@/lib/client/language';
import { formatCount, say, type Phrase } from '@/lib/core';
import {
  formatInterval,
  formatPercent,
  type Band,
  type Rate,
  type Selection,
  type Viability,
} from '@/lib/diagnosis';

export const TRUTH_NAMES: Record<Viability, Phrase> = {
  viable: say('Viable', '可行'),
  dead: say('Dead', '走不通'),
  illegal: say('Illegal', '不合法'),
  junk: say('Not a step', '不是步骤'),
  unknown: say('Unknown', '未知'),
};

const GROUP_NAMES: Record<NonNullable<Selection['group']>, Phrase> = {
  measured: say('Scored thoughts', '已评分的想法'),
  steps: say('Proposed thoughts', '提出的想法'),
  kept: say('Kept thoughts', '保留的想法'),
  places: say('Places in the beam', '束中的名额'),
  tied: say('Cut on a tie', '因平分被剪'),
  repeats: say('Repeats', '重复的想法'),
  disputed: say('Answers that the log judged wrongly', '日志判错的答案'),
  unreadable: say('With an unreadable sample', '有无法解析的采样'),
  disagreeing: say('With samples that disagree', '采样结果不一致'),
  written: say('Steps', '步骤'),
  incorrect: say('Incorrect steps', '不正确的步骤'),
  labelable: say('Thoughts to label', '可标注的想法'),
};

export function bandName({ from, below = 1 }: Band): string {
  return `${from}–${below}`;
}

export function depthName(depth: number): Phrase {
  return say(`Depth ${depth}`, `第 ${depth} 层`);
}

export function selectionName(
  { group, truth, depth, from, below }: Selection,
  t: Translate,
): string {
  const band = from === undefined ? undefined : bandName({ from, below });
  const parts = [
    group ? t(GROUP_NAMES[group]) : t('Candidates', '候选'),
    truth && t(TRUTH_NAMES[truth]),
    depth !== undefined && t(depthName(depth)),
    band && t(`Score ${band}`, `分数 ${band}`),
  ];
  return parts.filter(Boolean).join(' · ');
}

function countOutOf({ count, total }: Rate): Phrase {
  const [some, all] = [count, total].map(formatCount);
  return say(`${some} of ${all}`, `${some} / ${all}`);
}

/** "14 of 31 · 45% (29–62%)". */
export function rateInWords(rate: Rate): Phrase {
  const { en, zh } = countOutOf(rate);
  const share = rate.total > 0 ? ` · ${formatPercent(rate.value)} (${formatInterval(rate)})` : '';
  return say(en + share, zh + share);
}

export const NOT_RECORDED = say('not recorded', '未记录');

/** How the canvas marks each truth. */
export const VIABLE: Record<Viability, boolean | undefined> = {
  viable: true,
  dead: false,
  illegal: undefined,
  junk: undefined,
  unknown: undefined,
};
