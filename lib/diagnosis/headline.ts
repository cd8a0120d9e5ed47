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
  const { undecided, solveRate, runs } = figures;
  if (undecided === 0) return ofDecided(figures);
  const open = say(
    `Left out: ${counted(undecided, 'run')} whose answer the checker cannot tell.`,
    `另有 ${undecided} 次运行的答案无法判断对错，未计入。`,
  );
  const all = say(
    'The checker cannot tell whether any answer is right.',
    '所有答案都无法判断对错。',
  );
  return solveRate.total === 0
    ? all
    : joinPhrases(ofDecided({ ...figures, runs: runs - undecided }), open);
}

function ofDecided(figures: Figures): Phrase {
  const { runs, solved, solveRate, failures, undiagnosed } = figures;
  const ended = solveRate.total;
  if (ended === 0) return say('No run has ended yet.', '还没有运行结束。');
  if (solved === ended) {
    return ended === runs
      ? say(
          `${solved} of ${counted(ended, 'run')} solved: nothing was lost.`,
          `${ended} 次运行全部解出，没有丢失。`,
        )
      : say(`${solved} of ${ended} solved so far.`, `已结束的 ${ended} 次运行全部解出。`);
  }
  if (failures.length > 0) return mainCause(figures);
  const unclear = undiagnosed.unchecked + undiagnosed.unknown;
  return say(
    `No rule can say which thoughts were viable in ${counted(unclear, 'run')}: label some good or bad to see what went wrong.`,
    `有 ${unclear} 次运行无法用规则判断哪些想法可行：把一些想法标为“好”或“坏”，就能看到错在哪里。`,
  );
}

function mainCause({ failures, causes, solveRate }: Figures): Phrase {
  const [first] = causes;
  const { because } = CAUSES[first.cause];
  const failed = failures.length;
  const lost = say(
    `${failed} of ${counted(solveRate.total, 'run')} failed`,
    `${solveRate.total} 次运行中有 ${failed} 次失败`,
  );
  if (first.count === failed) {
    return say(
      `${lost.en}, ${failed > 1 ? 'all ' : ''}because ${because.en}.`,
      `${lost.zh}，原因${failed > 1 ? '都' : ''}是${because.zh}。`,
    );
  }
  const next = CAUSES[causes[1].cause].because;
  return say(
    `${lost.en}: ${first.count} because ${because.en}, and ${causes[1].count} because ${next.en}.`,
    `${lost.zh}：${first.count} 次是因为${because.zh}，${causes[1].count} 次是因为${next.zh}。`,
  );
}

/** Faults so large that they explain more than the causes do. */
export function remarksOn(figures: Figures): Phrase[] {
  return [...junk(figures), ...unread(figures)];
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
