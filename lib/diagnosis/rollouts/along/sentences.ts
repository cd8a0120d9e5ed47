import { clip, formatCount, joinPhrases, PRACTICE_MODEL, say, type Phrase } from '@/lib/core';
import { formatPercent } from '@/lib/diagnosis/figures';
import type { Trace } from '@/lib/thinking';
import type { ChanceCurve, ChancePoint } from './chance';

const QUOTED = 120;
const WAYS = { won: say('Won', '胜局定于'), lost: say('Lost', '败局定于') };
const CHANGES = {
  won: say('rise', '上升'),
  lost: say('fall', '下降'),
  either: say('change', '变化'),
};

/** "Won at sentence 14: 45% → 87%", for where there is room for a few words. */
export function titleOfChance(chance: ChanceCurve): Phrase {
  const { turn, points } = chance;
  if (points.length < 2) return say('One place measured so far', '目前只测了一处');
  if (!turn) return say('Cannot tell where it turned', '无法判断转折在哪里');
  const { way, first, last } = turn;
  const figures = `${formatPercent(turn.before)} → ${formatPercent(turn.after)}`;
  const { en, zh } = WAYS[way];
  return first === last
    ? say(`${en} at sentence ${first}: ${figures}`, `${zh}第 ${first} 句：${figures}`)
    : say(
        `${en} in sentences ${first}–${last}: ${figures}`,
        `${zh}第 ${first}–${last} 句：${figures}`,
      );
}

/** The finding in full, with what it rests on. */
export function describeChance(chance: ChanceCurve, trace: Trace): Phrase {
  return joinPhrases(findingOf(chance, trace), sourceOf(chance), ...cutOffIn(chance));
}

export function describePoint({ place, chance, count }: ChancePoint): Phrase {
  const where =
    place === 0
      ? say('Before any thinking', '思考之前')
      : say(`After sentence ${place}`, `第 ${place} 句之后`);
  const share = formatPercent(chance);
  if (!count) return say(`${where.en}: ${share}`, `${where.zh}：${share}`);
  const { right, total, unchecked } = count;
  const apart =
    unchecked > 0
      ? say(`, and ${unchecked} unchecked`, `，另有 ${unchecked} 次未检验`)
      : say('', '');
  return say(
    `${where.en}: ${share} (${right} of ${total}${apart.en})`,
    `${where.zh}：${share}（${right}/${total}${apart.zh}）`,
  );
}

function largestStepIn(points: ChancePoint[]): Phrase {
  const steps = points.slice(1).map((to, index) => ({ from: points[index], to }));
  const sizeOf = ({ from, to }: (typeof steps)[number]): number =>
    Math.abs(to.chance - from.chance);
  const { from, to } = steps.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
  const figures = `${formatPercent(from.chance)} → ${formatPercent(to.chance)}`;
  return say(
    `The largest step is ${figures}, on coming to the end of sentence ${to.place}, and it may be noise.`,
    `最大的一次变化是到第 ${to.place} 句结尾时的 ${figures}，但也可能只是随机波动。`,
  );
}

function findingOf(chance: ChanceCurve, { text, sentences }: Trace): Phrase {
  const { turn, points, ways } = chance;
  const title = titleOfChance(chance);
  const stated = say(`${title.en}.`, `${title.zh}。`);
  if (points.length < 2) return stated;
  if (turn && turn.first === turn.last) {
    const { start, end } = sentences[turn.first - 1];
    const quote = `“${clip(text.slice(start, end).replace(/\s+/g, ' '), QUOTED)}”`;
    return joinPhrases(stated, say(quote, quote));
  }
  if (turn) {
    const why = say(
      'Those are the averages before and after. No one sentence stands out from the noise.',
      '这是前后两侧的平均值。没有哪一句单独超出随机波动。',
    );
    return joinPhrases(stated, why);
  }
  const change = CHANGES[ways.length > 1 ? 'either' : ways[0]];
  const shares = points.map((it) => it.chance).sort((a, b) => a - b);
  const [least, most] = [shares[0], shares[shares.length - 1]].map(formatPercent);
  const why =
    least === most
      ? say(
          `The chance is ${least} wherever it was measured.`,
          `测过的每一处，答对的概率都是 ${least}。`,
        )
      : chance.noise === 'unknown'
        ? largestStepIn(points)
        : say(
            `The figures run from ${least} to ${most}, but no ${change.en} stands out from the noise. More rollouts would show smaller ones.`,
            `这些数字介于 ${least} 和 ${most} 之间，但没有哪次${change.zh}超出随机波动。增加推演次数才能看出更小的变化。`,
          );
  return joinPhrases(stated, why);
}

const NOISE = {
  counted: say('These figures came with the file.', '这些数字来自文件本身。'),
  judged: say(
    'These figures came with the file. It does not say how many rollouts each rests on, so the noise is judged from their scatter.',
    '这些数字来自文件本身。文件没有说明各自基于多少次推演，因此随机波动是按数字的起伏估计的。',
  ),
  unknown: say(
    'These figures came with the file. It does not say how many rollouts each rests on, and they are too few to judge the noise from.',
    '这些数字来自文件本身。文件没有说明各自基于多少次推演，数字又太少，无法估计随机波动。',
  ),
};

function sourceOf({ model, continuation, points, noise }: ChanceCurve): Phrase {
  if (model === null) return NOISE[noise];
  const made = formatCount(madeIn(points));
  const who =
    model === PRACTICE_MODEL
      ? say('the practice model, a simulator', '练习模型（模拟器）')
      : say(model, ` ${model} `);
  const how =
    continuation === 'continued'
      ? say(', which truly continued the text', '，是真正的续写')
      : continuation === 'asked-again'
        ? say(
            ', which was asked again with the text so far, and need not have followed it',
            '，方式是带上已有文字重新提问，模型未必沿着它往下想',
          )
        : say('', '');
  const places = points.length === 1 ? 'one place' : `${points.length} places`;
  return say(
    `From ${made} rollouts at ${places} by ${who.en}${how.en}.`,
    `依据是${who.zh}在 ${points.length} 处做的 ${made} 次推演${how.zh}。`,
  );
}

function cutOffIn({ points }: ChanceCurve): Phrase[] {
  const unchecked = points.reduce((sum, { count }) => sum + (count?.unchecked ?? 0), 0);
  if (unchecked === 0) return [];
  return [
    say(
      `Of these, ${unchecked} ${unchecked === 1 ? 'was' : 'were'} cut off or could not be checked. The figures leave such rollouts out, and a turn is named only if it holds however they would have ended.`,
      `其中 ${unchecked} 次被截断或无法检验，未计入这些数字；只有无论它们结果如何都成立的转折才会被指出。`,
    ),
  ];
}

function madeIn(points: ChancePoint[]): number {
  return points.reduce((sum, { count }) => sum + (count ? count.total + count.unchecked : 0), 0);
}
