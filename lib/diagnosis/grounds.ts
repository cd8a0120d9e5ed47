import { counted, formatCount, PRACTICE_MODEL, say, type Phrase } from '@/lib/core';
import { formatPercent } from './figures';
import {
  isLabelled,
  truthSourceSchema,
  type TruthSource,
  type Truth,
  type TruthVerdict,
} from './truth';

export const SOURCE_NAMES: Record<TruthSource, Phrase> = {
  rule: say('the rules', '任务规则'),
  oracle: say('the oracle', '真值求解'),
  outcome: say('the outcome', '最终答案'),
  rollouts: say('rollouts', '推演'),
  person: say('a person', '人工标注'),
  dataset: say('the dataset', '数据集'),
};

/** A verdict's source in a few words, with its count: "3 of 8 rollouts". */
export function sourceOf({ source, rate, via, model }: TruthVerdict): Phrase {
  const { en, zh } = SOURCE_NAMES[source];
  const simulated = source === 'rollouts' && model === PRACTICE_MODEL;
  const where = simulated ? say(' on the simulator', '（模拟器）') : say('', '');
  if (via !== undefined) return say(`${en}${where.en}, below it`, `${zh}${where.zh}，来自后续想法`);
  if (!rate) return SOURCE_NAMES[source];
  const { count, total } = rate;
  const whose = source === 'dataset' ? say(' in the dataset', '（数据集）') : where;
  return say(
    `${count} of ${counted(total, 'rollout')}${whose.en}`,
    `推演 ${count} / ${total}${whose.zh}`,
  );
}

/** What shows a thought viable, in a sentence. The rules and the oracle need none. */
export function groundsFor(verdict: TruthVerdict | null): Phrase[] {
  if (!verdict || verdict.source === 'rule' || verdict.source === 'oracle') return [];
  const { source, rate, via } = verdict;
  if (via !== undefined && source === 'outcome') {
    return [say('A right answer lies below it.', '它的下面有一个正确答案。')];
  }
  if (via !== undefined) {
    const { en, zh } = SOURCE_NAMES[source];
    return [say(`A thought below it is viable, by ${en}.`, `据${zh}，它下面有一个可行的想法。`)];
  }
  if (source === 'outcome') return [say('It is the right answer.', '它就是正确答案。')];
  if (source === 'person') return [say('A person labelled it good.', '有人把它标为“好”。')];
  if (!rate) return [say('The dataset found it viable.', '数据集认为它可行。')];
  const { en, zh } = sourceOf(verdict);
  return [say(`From it, ${en} ended right.`, `从它出发得到了正确答案：${zh}。`)];
}

/** The doubt in calling these thoughts dead, where no proof does. */
export function doubtAbout(verdicts: (TruthVerdict | null)[]): Phrase[] {
  const dead = verdicts.flatMap((it) => (it && !it.value ? [it] : []));
  const counts = dead.filter(({ rate }) => rate);
  const sentences = [
    counts.length > 0 && unlikely(counts.reduce((a, b) => (b.rate!.high > a.rate!.high ? b : a))),
    dead.some(({ source }) => source === 'person') &&
      say('This rests on a person’s labels.', '这个结论依据人工标注。'),
    dead.some(({ source, rate }) => source === 'dataset' && !rate) &&
      say('This rests on the dataset’s labels.', '这个结论依据数据集的标注。'),
  ];
  return sentences.filter((sentence) => sentence !== false);
}

function unlikely(verdict: TruthVerdict): Phrase {
  const { en, zh } = sourceOf(verdict);
  const most = formatPercent(verdict.rate?.high ?? 1);
  return say(
    `This is likely, not certain: after ${en} ended right, a step may still succeed up to ${most} of the time.`,
    `这只是很可能，并非确定（${zh}）：一个步骤的成功率仍可能高达 ${most}。`,
  );
}

/** What a report rests on: how many thoughts are known viable or not, and from where. */
export interface TruthCounts {
  /** By the rules, the oracle or a checked answer. */
  byTask: number;
  /** By a person's label on the thought itself. */
  labelled: number;
  unknown: number;
  bySource: Record<TruthSource, number>;
  /** The same for whether a step is correct. */
  correctBySource: Record<TruthSource, number>;
}

export function countTruths(truths: Truth[]): TruthCounts {
  const count = (about: keyof Truth): Record<TruthSource, number> => {
    const counts = Object.fromEntries(truthSourceSchema.options.map((source) => [source, 0]));
    for (const { [about]: verdict } of truths) if (verdict) counts[verdict.source] += 1;
    return counts as Record<TruthSource, number>;
  };
  const bySource = count('viable');
  return {
    byTask: bySource.rule + bySource.oracle + bySource.outcome,
    labelled: truths.filter(({ viable }) => isLabelled(viable)).length,
    unknown: truths.filter(({ viable }) => !viable).length,
    bySource,
    correctBySource: count('correct'),
  };
}

/** The same in sentences. */
export function describeTruths(counts: TruthCounts): Phrase[] {
  const { bySource, correctBySource, labelled, unknown } = counts;
  const all = formatCount(sumOf(bySource) + unknown);
  const [viable, correct] = [bySource, correctBySource].map((it) => formatCount(sumOf(it)));
  const [reach, right] = [bySource, correctBySource].map(sourcesIn);
  const people = formatCount(labelled);
  const sentences = [
    sumOf(bySource) > 0 &&
      say(
        `For ${viable} of ${all} thoughts it is known whether they can reach the answer, ${reach.en}.`,
        `${all} 个想法中有 ${viable} 个已知能否通向答案，依据是${reach.zh}。`,
      ),
    labelled > 0 && say(`Labelled by a person: ${people}.`, `人工标注 ${people} 个。`),
    // A broken rule is already counted among the candidates' flaws.
    sumOf(correctBySource) > correctBySource.rule &&
      say(
        `Whether a step is correct is known for ${correct}, ${right.en}.`,
        `有 ${correct} 个步骤已知是否正确，依据是${right.zh}。`,
      ),
  ];
  return sentences.filter((sentence) => sentence !== false);
}

function sumOf(counts: Record<TruthSource, number>): number {
  return Object.values(counts).reduce((a, b) => a + b);
}

/** "from the outcome", or with several, "from the outcome (9) and rollouts (5)". */
function sourcesIn(counts: Record<TruthSource, number>): Phrase {
  const known = truthSourceSchema.options.filter((source) => counts[source] > 0);
  const parts = known.map((source) => {
    const { en, zh } = SOURCE_NAMES[source];
    const count = formatCount(counts[source]);
    return known.length > 1
      ? say(`${en} (${count})`, `${zh}（${count} 个）`)
      : SOURCE_NAMES[source];
  });
  const en = new Intl.ListFormat('en-GB').format(parts.map((part) => part.en));
  return say(`from ${en}`, parts.map(({ zh }) => zh).join('、'));
}
