import { counted, joinPhrases, formatCount, say, type Phrase } from '@/lib/core';
import { CAUSES } from './causes';
import { formatPercent } from './figures';
import type { Diagnosis } from './report';

type Figures = Omit<Diagnosis, 'headline' | 'remarks'>;

/** When lines that are not steps hold this much of the beam, they are the story. */
const CROWDED_BEAM = 0.1;
/** With this much of it unreadable, the evaluator was not really heard. */
const UNHEARD = 0.5;

export function headlineOf(figures: Figures): Phrase {
  const { solveRate, failures, labelled } = figures;
  if (labelled) return ofLabelled(labelled);
  if (solveRate.total === 0 && failures.length === 0) return ofUndecided(figures);
  return joinPhrases(ofDecided(figures), ...leftOutOf(figures));
}

/** Chains that a data set has labelled were written to grade judges, and searched for nothing. */
function ofLabelled({ solutions, flawed }: NonNullable<Figures['labelled']>): Phrase {
  const [all, wrong] = [solutions, flawed].map(formatCount);
  return say(
    `${counted(solutions, 'labelled solution')}, ${wrong} with a wrong step.`,
    `${all} 份已标注的解答，其中 ${wrong} 份含有错误步骤。`,
  );
}

/** The ended runs that the solve rate does not count. */
function leftOutOf({ undecided, leftOut }: Figures): Phrase[] {
  if (leftOut === 0) return [];
  const why =
    undecided === leftOut
      ? say('whose answer the checker cannot tell', '的答案无法判断对错')
      : say('that no expected answer or label can judge', '没有可用的预期答案或标注');
  return [
    say(
      `Left out of the solve rate: ${counted(leftOut, 'run')} ${why.en}.`,
      `另有 ${leftOut} 次运行${why.zh}，未计入解出率。`,
    ),
  ];
}

function ofUndecided({ leftOut, undecided, truth }: Figures): Phrase {
  if (leftOut === 0) return say('No run has ended yet.', '还没有运行结束。');
  if (undecided === leftOut) {
    return say('The checker cannot tell whether any answer is right.', '所有答案都无法判断对错。');
  }
  const runs = counted(leftOut, 'run');
  if (truth.bySource.dataset + truth.bySource.outcome > 0) {
    return say(
      `The record does not say which answer was chosen in ${runs}, so nothing here succeeded or failed.`,
      `记录没有说明这 ${leftOut} 次运行选了哪个答案，因此谈不上成败。`,
    );
  }
  if (truth.unknown === 0) {
    return say(
      `No viable thought was lost to a score in ${runs}, and the record gives no answer to check.`,
      `${leftOut} 次运行中没有可行的想法因分数而丢失，记录里也没有可检验的答案。`,
    );
  }
  return say(
    `No rule can say which thoughts were viable in ${runs}: label some good or bad to see what went wrong.`,
    `有 ${leftOut} 次运行无法用规则判断哪些想法可行：把一些想法标为“好”或“坏”，就能看到错在哪里。`,
  );
}

function ofDecided(figures: Figures): Phrase {
  const { runs, solved, solveRate, failures, unexplained, leftOut } = figures;
  const failed = failures.length + unexplained;
  const { total } = solveRate;
  if (failed === 0) {
    return total === runs - leftOut
      ? say(
          `${solved} of ${counted(total, 'run')} solved: nothing was lost.`,
          `${total} 次运行全部解出，没有丢失。`,
        )
      : say(`${solved} of ${total} solved so far.`, `已结束的 ${total} 次运行全部解出。`);
  }
  // A run with no key may be seen to fail, and is still no part of the rate.
  const lost =
    solved + failed === total
      ? say(`${failed} of ${counted(total, 'run')} failed`, `${total} 次运行中有 ${failed} 次失败`)
      : say(`${counted(failed, 'run')} failed`, `有 ${failed} 次运行失败`);
  if (failures.length > 0) return withCauses(lost, figures);
  return say(
    `${lost.en}, and the answers alone cannot say why: rollouts or labels can.`,
    `${lost.zh}。只看答案无法判断原因，需要推演或标注。`,
  );
}

function withCauses(lost: Phrase, { failures, causes, unexplained }: Figures): Phrase {
  if (causes.length === 1 && unexplained === 0) {
    const { because } = CAUSES[causes[0].cause];
    const all = failures.length > 1 ? say('all ', '都') : say('', '');
    return say(
      `${lost.en}, ${all.en}because ${because.en}.`,
      `${lost.zh}，原因${all.zh}是${because.zh}。`,
    );
  }
  const parts = causes.slice(0, 2).map(({ cause, count }) => {
    const { en, zh } = CAUSES[cause].because;
    return say(`${count} because ${en}`, `${count} 次是因为${zh}`);
  });
  if (unexplained > 0)
    parts.push(say(`${unexplained} undiagnosed`, `${unexplained} 次尚未查明原因`));
  const en = parts.map((part, i) => (i === parts.length - 1 ? `and ${part.en}` : part.en));
  return say(
    `${lost.en}: ${en.join(', ')}.`,
    `${lost.zh}：${parts.map(({ zh }) => zh).join('，')}。`,
  );
}

/** Faults so large that they explain more than the causes do. */
export function remarksOn(figures: Figures): Phrase[] {
  // The headline of a batch of samples is about the choice among them, and does not say this.
  const leftOut = figures.bestOfN && figures.solveRate.total > 0 ? leftOutOf(figures) : [];
  return [...leftOut, ...junk(figures), ...unread(figures), ...toldByKey(figures)];
}

function toldByKey({ usedKey }: Figures): Phrase[] {
  if (usedKey === 0) return [];
  return [
    say(
      `The answer key told ${counted(usedKey, 'run')} which answers were wrong, so the solve rate is higher than it would be without one.`,
      `有 ${usedKey} 次运行从标准答案得知了哪些答案是错的，所以解出率比没有标准答案时高。`,
    ),
  ];
}

function junk({ beam, candidates }: Figures): Phrase[] {
  if (!beam || (beam.notSteps.value ?? 0) < CROWDED_BEAM) return [];
  const [lines, total, taken, places] = [
    candidates.notSteps.count,
    candidates.total,
    beam.notSteps.count,
    beam.places,
  ].map(formatCount);
  const share = formatPercent(beam.notSteps.value);
  return [
    say(
      `${lines} of ${total} candidates were not steps at all, and they took ${taken} of the ${places} places in the beam (${share}).`,
      `${total} 个候选中有 ${lines} 个根本不是步骤，却占了束中 ${places} 个名额里的 ${taken} 个（${share}）。`,
    ),
  ];
}

function unread({ evaluator }: Figures): Phrase[] {
  const { value } = (evaluator.samples ?? evaluator.inferredSamples)?.unreadable ?? {};
  if (!value || value < UNHEARD) return [];
  const share = formatPercent(value);
  return [
    say(
      `${share} of the evaluator’s samples gave no verdict.`,
      `评估器的采样有 ${share} 没有给出结论。`,
    ),
  ];
}
