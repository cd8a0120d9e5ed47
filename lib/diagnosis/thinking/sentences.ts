import { counted, formatCount, joinPhrases, say, type Phrase } from '@/lib/core';
import { formatPercent } from '../figures';
import type { MeanEstimate, ListedTrace, TraceMeasure, ThinkingReport } from './report';
import type { Group } from './traces';

type Figures = Omit<ThinkingReport, 'headline' | 'findings' | 'cautions'>;

export const GROUP_NAMES: Record<Group | 'all', Phrase> = {
  right: say('Right', '答对'),
  wrong: say('Wrong', '答错'),
  unanswered: say('No answer', '没有答案'),
  all: say('All', '全部'),
};

export const VERDICT_NAMES: Record<ListedTrace['verdict'], Phrase> = {
  kept: say('Had it, and kept it', '想到了，也保住了'),
  late: say('Right only in the response', '只在回复中答对'),
  lost: say('Had it, and ended wrong', '想到了，最终却答错'),
  missed: say('Not seen to have it', '未见想到正确答案'),
  unanswered: say('Gave no answer', '没有给出答案'),
  unchecked: say('Cannot be checked', '无法核对'),
  unfinished: say('Unfinished', '尚未结束'),
};

export function measureName(measure: TraceMeasure, unit: ThinkingReport['unit']): Phrase {
  return {
    length: unit === 'tokens' ? say('Tokens', '词元数') : say('Characters', '字符数'),
    backtracks: say('Backtracks', '回溯'),
    checks: say('Checks', '检查'),
    loops: say('Loops', '循环'),
  }[measure];
}

export function formatMean(value: number | null): string {
  if (value === null) return '–';
  const size =
    Math.abs(value) >= 100 ? formatCount(Math.round(Math.abs(value))) : Math.abs(value).toFixed(1);
  return value < 0 && Number(size) !== 0 ? `−${size}` : size;
}

/** "4.2 (3.1 to 5.3)", or the figure alone where it has no interval. */
export function estimateInWords({ value, interval }: MeanEstimate, format = formatMean): Phrase {
  if (!interval) return { en: format(value) };
  const [low, high] = interval.map(format);
  return say(`${format(value)} (${low} to ${high})`, `${format(value)}（${low} 至 ${high}）`);
}

export function tokensInWords(tokens: number, estimated: boolean): Phrase {
  const count = formatCount(Number(tokens.toPrecision(estimated ? 2 : 3)));
  return estimated
    ? say(`an estimated ${count} tokens`, `估计 ${count} 个词元`)
    : say(`about ${count} tokens`, `约 ${count} 个词元`);
}

export function thinkingHeadline({ traces, atFirstRight }: Figures): Phrase {
  const known = traces.filter(({ group }) => group !== null);
  if (known.length === 0) {
    return say(
      `${counted(traces.length, 'trace')}, with no answer that could be checked.`,
      `共 ${traces.length} 份思考记录，其中没有可以核对的答案。`,
    );
  }
  const right = known.filter(({ group }) => group === 'right').length;
  const lost = known.filter((it) => it.group !== 'right' && it.firstRight !== null).length;
  const ended = say(
    `${right} of ${counted(known.length, 'trace')} ended right`,
    `${known.length} 份思考记录中有 ${right} 份答对`,
  );
  const count =
    lost === 0
      ? say(`${ended.en}.`, `${ended.zh}。`)
      : say(
          `${ended.en}, and ${lost} ${right > 0 ? 'more ' : ''}had the right answer on the way.`,
          `${ended.zh}，另有 ${lost} 份中途想到过正确答案。`,
        );
  if (atFirstRight.traces === 0) return count;
  const share = formatPercent(atFirstRight.share.value);
  return joinPhrases(
    count,
    say(
      `${share} of the thinking came after a right answer.`,
      `${share} 的思考发生在得到正确答案之后。`,
    ),
  );
}

const MORE: Record<TraceMeasure, [Phrase, Phrase]> = {
  length: [say('are longer', '更长'), say('are shorter', '更短')],
  backtracks: [say('backtrack more', '回溯更多'), say('backtrack less', '回溯更少')],
  checks: [say('check more', '检查更多'), say('check less', '检查更少')],
  loops: [say('loop more', '循环更多'), say('loop less', '循环更少')],
};

export function findingsOn({ differences, groups }: Figures): Phrase[] {
  if (groups.right.traces === 0 || groups.wrong.traces === 0) return [];
  if (Object.values(differences).every(({ interval }) => !interval)) {
    return [
      say(
        'There are too few problems to tell right traces from wrong ones.',
        '题目太少，还无法区分答对和答错的思考记录。',
      ),
    ];
  }
  const clear = Object.entries(differences).flatMap(([measure, { interval }]) => {
    const [low = 0, high = 0] = interval ?? [];
    return low > 1e-9 || high < -1e-9 ? MORE[measure as TraceMeasure][low > 0 ? 0 : 1] : [];
  });
  if (clear.length === 0) {
    return [
      say(
        'No difference between right and wrong traces is larger than chance would give.',
        '答对与答错的思考记录之间，没有哪项差异超出随机波动。',
      ),
    ];
  }
  const en = new Intl.ListFormat('en-GB').format(clear.map((it) => it.en));
  return [
    say(
      `Wrong traces ${en} than right ones. That need not be why they are wrong: a hard problem can cause both.`,
      `答错的思考记录比答对的${clear.map(({ zh }) => zh).join('、')}。这未必是答错的原因：难题可能同时导致两者。`,
    ),
  ];
}

export function thinkingCautions({ traces, estimated }: Figures): Phrase[] {
  const count = (holds: (it: ListedTrace) => boolean): number => traces.filter(holds).length;
  const unchecked = count(({ group, shown }) => group === null && shown === 'all');
  const partial = count(({ shown }) => shown !== 'all' && shown !== 'none');
  const plain = count(({ shown }) => shown === 'none');
  const cautions = [
    say(
      'Backtracks, checks and candidate answers are our reading of the text, which can miss or mistake one.',
      '回溯、检查和候选答案都来自我们对文本的解读，可能有遗漏或误判。',
    ),
    estimated &&
      say(
        'Where tokens were not recorded, they are estimated from the length of the text.',
        '没有记录词元数的地方，是按文本长度估计的。',
      ),
    unchecked > 0 &&
      say(
        `Not compared: ${counted(unchecked, 'trace')} with no expected answer, or one that the check cannot decide.`,
        `有 ${unchecked} 份思考记录没有预期答案，或无法判断对错，未参与比较。`,
      ),
    partial > 0 &&
      say(
        `Not compared: ${counted(partial, 'trace')} whose provider hides or summarises the thinking.`,
        `有 ${partial} 份思考记录被提供方隐藏或只给了摘要，未参与比较。`,
      ),
    plain > 0 &&
      say(
        `Not compared: ${counted(plain, 'reply', 'replies')} with no thinking.`,
        `有 ${plain} 条回复不含思考，未参与比较。`,
      ),
  ];
  return cautions.filter((it) => it !== false);
}

const HINDSIGHT = say(
  'This is hindsight: only the answer key knows which answer is the right one to stop at.',
  '这是事后之见：只有标准答案才知道该停在哪个答案上。',
);
const NO_HINDSIGHT = say(
  'This needs no key, but it also stops at wrong answers.',
  '这不需要标准答案，但也会停在错误的答案上。',
);
export const STOPS = {
  atFirstRight: {
    name: say('Stop at the first right answer', '停在第一个正确答案'),
    note: HINDSIGHT,
  },
  atFirstAnswer: {
    name: say('Stop at the first answer of any kind', '停在第一个答案，不论对错'),
    note: NO_HINDSIGHT,
  },
};
