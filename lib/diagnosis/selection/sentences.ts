import { COMBINATION_NAMES, formatCount, say, type Combination, type Phrase } from '@/lib/core';
import type { ComparedCount } from './report';
import type { Samples } from './samples';
import type { Way } from './ways';

export const NO_PROBLEM_HAS_KEY = say(
  'No problem has an expected answer, so no way of choosing can be measured.',
  '没有一道题有预期答案，因此无法衡量任何一种选择方式。',
);

const VOTE = say('the vote', '投票');
const CHOOSERS: Record<Exclude<Way, 'any'>, { subject: Phrase; culprit: Phrase }> = {
  first: { subject: say('The first sample', '第一个样本'), culprit: say('the order', '顺序') },
  majority: { subject: say('The majority', '多数投票'), culprit: VOTE },
  best: {
    subject: say('The judge’s pick', '评判器选出的样本'),
    culprit: say('the judge', '评判器'),
  },
  weighted: { subject: say('The weighted vote', '加权投票'), culprit: VOTE },
};

function many(count: number, one: string): string {
  return `${formatCount(count)} ${count === 1 ? one : `${one}s`}`;
}

export function lossSentence(
  way: Exclude<Way, 'any'>,
  { problems, right, any }: Record<'problems' | 'right' | 'any', number>,
  /** In some problem with no right sample, the checker cannot tell of an answer. */
  unsure: boolean,
): Phrase {
  const { subject, culprit } = CHOOSERS[way];
  const [all, won, unwritten, missed] = [problems, right, problems - any, any - right].map(
    formatCount,
  );
  const en = `${subject.en} is right in ${won} of ${many(problems, 'problem')}`;
  const zh = `${all} 道题中，${subject.zh}答对了 ${won} 道`;
  if (right === problems) return say(`${en}: nothing is lost.`, `${zh}，没有丢失。`);
  const are = (count: number): string => (count === 1 ? 'is' : 'are');
  if (any === problems) {
    return say(
      `${en}. ${missed} ${are(any - right)} lost to ${culprit.en}, and none to the generator.`,
      `${zh}。${missed} 道输在${culprit.zh}，没有题输在生成器。`,
    );
  }
  const reason = unsure
    ? say('no sample is known to be right', '没有确认正确的样本')
    : say('no sample is right', '没有正确的样本');
  const generator = say(
    `${unwritten} ${are(problems - any)} lost to the generator (${reason.en})`,
    `${unwritten} 道输在生成器（${reason.zh}）`,
  );
  const choice =
    right === any
      ? say(`none to ${culprit.en}`, `没有题输在${culprit.zh}`)
      : say(`${missed} to ${culprit.en}`, `${missed} 道输在${culprit.zh}`);
  return say(`${en}. ${generator.en}, and ${choice.en}.`, `${zh}。${generator.zh}，${choice.zh}。`);
}

const WITHIN_NOISE = say('the difference is within noise', '差距在噪声范围之内');
const TOO_FEW = say('the problems are too few to tell that from noise', '题目太少，无法与噪声区分');
const BEYOND_NOISE = say('the difference is more than noise', '差距超出了噪声');

export function sureness({ verdict }: Pick<ComparedCount, 'verdict'>): Phrase {
  if (verdict === 'too-few') return TOO_FEW;
  return verdict === 'noise' ? WITHIN_NOISE : BEYOND_NOISE;
}

/** A way is called the best only when it beats each of the others by more than noise. */
export function bestCombination(
  leader: Combination,
  count: number,
  rivals: (ComparedCount & { combine: Combination })[],
): Phrase {
  const right = formatCount(count);
  if (rivals.every((it) => it.count === count)) {
    return say(
      `No way of combining step scores does better than another: each gets ${right} right.`,
      `各种合成步骤分数的方式不分高下，都答对 ${right} 道。`,
    );
  }
  const close = rivals.filter(({ verdict }) => verdict !== 'better');
  const named = close.length > 0 ? close : rivals.slice(0, 1);
  const list = (language: 'en' | 'zh'): string =>
    new Intl.ListFormat(language === 'en' ? 'en-GB' : 'zh').format(
      named.map(({ combine, count }) => {
        const [name, theirs] = [COMBINATION_NAMES[combine][language], formatCount(count)];
        return language === 'en' ? `${theirs} by ${name}` : `按${name}（${theirs} 道）`;
      }),
    );
  const { en, zh } = COMBINATION_NAMES[leader];
  const sure = sureness(named[0]);
  if (close.length === 0) {
    return say(
      `Samples are best scored by ${en}: ${right} right against ${list('en')}, and ${sure.en}.`,
      `样本最好按${zh}评分：答对 ${right} 道，其次是${list('zh')}，${sure.zh}。`,
    );
  }
  return say(
    `Scoring a sample by ${en} gets ${right} right, against ${list('en')}: ${sure.en}.`,
    `按${zh}给样本评分答对 ${right} 道，与${list('zh')}相比，${sure.zh}。`,
  );
}

export function againstMajority(
  way: Exclude<Way, 'any'>,
  count: number,
  majority: ComparedCount,
): Phrase {
  const { subject } = CHOOSERS[way];
  const gap = formatCount(Math.abs(count - majority.count));
  if (count === majority.count) {
    return say(
      `${subject.en} gets as many right as the majority, which needs no judge.`,
      `${subject.zh}与不需要评判器的多数投票答对的题数相同。`,
    );
  }
  const more = count > majority.count ? say('more', '多') : say('fewer', '少');
  const sure = sureness(majority);
  return say(
    `${subject.en} gets ${gap} ${more.en} right than the majority, which needs no judge: ${sure.en}.`,
    `${subject.zh}比不需要评判器的多数投票${more.zh}答对 ${gap} 道，${sure.zh}。`,
  );
}

/** For a batch in which some problem has a key. */
export function selectionCautions(all: Samples[]): Phrase[] {
  const keyed = all.filter(({ hasKey }) => hasKey);
  const samples = keyed.flatMap((it) => it.samples);
  const sizes = keyed.map((it) => it.samples.length).sort((a, b) => a - b);
  const most = sizes[sizes.length - 1];
  const keyless = all.length - keyed.length;
  const short = sizes.filter((size) => size < most).length;
  const unscored = samples.filter(({ scores }) => scores.last === null).length;
  const silent = samples.filter(({ group }) => group === null).length;
  const undecided = samples.filter(({ right }) => right === null).length;
  const edited = keyed.filter((it) => it.edited).length;
  const some = (count: number): Phrase => {
    const [part, whole] = [count, samples.length].map(formatCount);
    return say(`${part} of ${whole} samples`, `${whole} 个样本中有 ${part} 个`);
  };
  const cautions = [
    keyless > 0 &&
      say(
        `Left out, with no expected answer: ${many(keyless, 'problem')}.`,
        `有 ${keyless} 道题没有预期答案，未计入。`,
      ),
    short > 0 &&
      say(
        `Fewer than ${most} samples, down to ${sizes[0]}: ${many(short, 'problem')}. Past its last sample a problem counts with all that it has, which flattens the curve.`,
        `有 ${short} 道题的样本不足 ${most} 个（最少 ${sizes[0]} 个）。N 超过其样本数时按全部样本计，曲线会因此变平。`,
      ),
    unscored === samples.length
      ? say(
          'No sample has a score, so the judge’s pick and the weighted vote cannot be measured.',
          '所有样本都没有分数，因此无法衡量评判器之选和加权投票。',
        )
      : unscored > 0 &&
        say(
          `No score: ${some(unscored).en}. Such a sample ranks last, and adds nothing to a weighted vote.`,
          `${some(unscored).zh}没有分数。它们排在最后，在加权投票中不计分。`,
        ),
    silent === samples.length
      ? say(
          'No answer could be read in any sample, so no vote can be measured.',
          '所有样本都读不出答案，因此无法衡量投票。',
        )
      : silent > 0 &&
        say(
          `No answer: ${some(silent).en}. Such a sample casts no vote, though the judge may pick it.`,
          `${some(silent).zh}没有答案。它们不参与投票，但仍可能被评判器选中。`,
        ),
    undecided > 0 &&
      say(
        `The checker cannot tell whether the answer is right in ${some(undecided).en}. They count as not right.`,
        `${some(undecided).zh}的答案无法判断对错，按未答对计。`,
      ),
    edited > 0 &&
      say(
        `A person edited ${many(edited, 'run')}. These figures are of the model’s samples and the judge’s scores, without the edits.`,
        `有 ${edited} 次运行被人修改过。这里的数字只依据模型的样本和评判器的分数，不含这些修改。`,
      ),
  ];
  return cautions.filter((it) => it !== false);
}
