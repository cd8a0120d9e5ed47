import { counted, formatCount, formatShort, joinPhrases, say, type Phrase } from '@/lib/core';
import { CAUSES, causeSchema } from '../causes';
import type { RolloutEstimate, RolloutResult, RolloutTally } from './job';
import { hasEnoughChecked } from './replies';

/** "3 of 8 rollouts ended right." */
export function describeTally({ right, total, unchecked }: RolloutTally): Phrase {
  if (!hasEnoughChecked({ right, total, unchecked })) {
    return say(
      `Too few to tell: ${unchecked} of ${total + unchecked} rollouts were cut off or gave no answer that could be checked.`,
      `无法判断：${total + unchecked} 次推演中有 ${unchecked} 次被截断或答案无法检验。`,
    );
  }
  const count = say(
    `${right} of ${counted(total, 'rollout')} ended right.`,
    `${total} 次推演中有 ${right} 次答对。`,
  );
  return joinPhrases(count, ...apart(unchecked));
}

function apart(unchecked: number): Phrase[] {
  if (unchecked === 0) return [];
  return [
    say(
      `Counted apart, as cut off or with no answer that could be checked: ${unchecked}.`,
      `另有 ${unchecked} 次被截断或答案无法检验，未计入。`,
    ),
  ];
}

export function describeRivals(rivals: RolloutTally[]): Phrase[] {
  if (rivals.length === 0) return [];
  const counts = rivals.map(({ right, total }) => say(`${right} of ${total}`, `${right}/${total}`));
  return [
    say(
      `From what the run followed in its place: ${counts.map(({ en }) => en).join(', ')}.`,
      `运行实际沿用的同层想法：${counts.map(({ zh }) => zh).join('、')}。`,
    ),
  ];
}

export function describeRuns({ runs, unchecked }: Omit<RolloutResult, 'headline'>): Phrase {
  const traces = runs.filter(({ turn }) => turn !== undefined);
  const others = runs.filter(({ turn }) => turn === undefined);
  const causes = others.length > 0 || traces.length === 0 ? [describeCauses(others)] : [];
  return joinPhrases(...causes, ...describeTurns(traces), ...apart(unchecked));
}

function describeTurns(traces: RolloutResult['runs']): Phrase[] {
  if (traces.length === 0) return [];
  const turns = traces.flatMap(({ turn }) => turn ?? []);
  const named = turns.filter(({ first, last }) => first === last).length;
  const [stretches, unknown] = [turns.length - named, traces.length - turns.length];
  return [
    say(
      `Of ${counted(traces.length, 'trace')}, rollouts found the turn at one sentence in ${named} and within a stretch in ${stretches}, and cannot tell in ${unknown}.`,
      `${traces.length} 份思考记录中，推演把转折定位到某一句的有 ${named} 份，定位到一段范围的有 ${stretches} 份，无法判断的有 ${unknown} 份。`,
    ),
  ];
}

function describeCauses(runs: RolloutResult['runs']): Phrase {
  const found = causeSchema.options
    .map((cause) => ({ ...CAUSES[cause], count: runs.filter((it) => it.cause === cause).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const settled = runs.filter(({ cause }) => cause).length;
  const en = found.map(({ count, because }) => `${count} because ${because.en}`).join(', and ');
  const zh = found.map(({ count, because }) => `${count} 次是因为${because.zh}`).join('，');
  return settled === 0
    ? say(
        `Rollouts found no cause for ${counted(runs.length, 'run')}.`,
        `推演没有查明这 ${runs.length} 次运行的原因。`,
      )
    : say(
        `Rollouts found the cause for ${settled} of ${counted(runs.length, 'run')}: ${en}.`,
        `推演查明了 ${runs.length} 次运行中 ${settled} 次的原因：${zh}。`,
      );
}

export function describeOneRun({ runs, unchecked }: Omit<RolloutResult, 'headline'>): Phrase {
  const [{ why, turn }] = runs;
  return turn === undefined ? joinPhrases(why, ...apart(unchecked)) : why;
}

/** What it would take: the calls and the money first, then the rest. */
export function describeEstimate(
  { atMost, traces, calls, samples, runs, cost, inputTokens, outputTokens }: RolloutEstimate,
  formatMoney: (cost: number) => string,
): [Phrase, Phrase] {
  const [requests, rollouts] = [calls, samples].map(formatCount);
  const tokens = formatShort(inputTokens + outputTokens);
  const money =
    cost === null
      ? say('cost unknown, as the model has no price set', '模型未设置价格，花费未知')
      : cost === 0
        ? say('free', '免费')
        : say(`about ${formatMoney(cost)}`, `约 ${formatMoney(cost)}`);
  const most = atMost ? say('At most ', '最多 ') : say('', '');
  const where =
    traces === runs
      ? say(`along ${counted(runs, 'trace')}`, `沿 ${runs} 份思考记录`)
      : say(
          `of ${counted(calls, 'thought')} in ${counted(runs, 'run')}`,
          `${runs} 次运行中 ${requests} 个想法`,
        );
  const size = say(
    `${rollouts} rollouts ${where.en}, about ${tokens} tokens. A server that gives one sample a request takes a call for each rollout.`,
    `${where.zh}的 ${rollouts} 次推演，约 ${tokens} 个词元。若服务器每次请求只给一个采样，则每次推演各需一次调用。`,
  );
  const closing = say(
    'A rollout that ends its thinking with no response takes one more short call.',
    '若某次推演想完后没有回复，还需再做一次简短的调用。',
  );
  const sooner = say('It stops as soon as it knows.', '一旦查明就会停止。');
  return [
    say(
      `${most.en}${requests} ${calls === 1 ? 'call' : 'calls'}, ${money.en}.`,
      `${most.zh}${requests} 次调用，${money.zh}。`,
    ),
    joinPhrases(size, ...(traces ? [closing] : []), ...(atMost ? [sooner] : [])),
  ];
}
