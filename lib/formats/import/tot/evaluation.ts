import { say, type Judgement, type MethodSpec, type Phrase, type Reading } from '@/lib/core';
import { rangeScale } from '../scale';
import type { LoggedLevel } from './levels';

/** The evaluator that a file's figures came from, as far as they show it. */
export interface Evaluation {
  spec: MethodSpec;
  judge(raw: number, withReadings: boolean): Judgement;
  note?: Phrase;
}

/** The reference code's weights, in thousandths so that sums are exact. */
const VERDICTS = [
  { label: 'sure', weight: 20_000 },
  { label: 'likely', weight: 1000 },
  { label: 'impossible', weight: 1 },
];
const LARGEST = VERDICTS[0].weight;
const USUAL_SAMPLES = 3;
/** With more samples than this, "likely" could add up to "sure". */
const MOST_SAMPLES = 19;

/** All that a file's scores tell of its evaluator. */
interface Figures {
  distinct: Set<number>;
  /** The largest sum of one level's figures. */
  mostCast: number;
}

export function noFigures(): Figures {
  return { distinct: new Set(), mostCast: 0 };
}

export function addFigures(figures: Figures, levels: LoggedLevel[]): void {
  for (const { candidates } of levels) {
    let cast = 0;
    for (const { raw } of candidates) {
      if (raw === undefined) continue;
      figures.distinct.add(raw);
      cast += raw;
    }
    figures.mostCast = Math.max(figures.mostCast, cast);
  }
}

export function evaluationOf(all: Figures, isPuzzle: boolean, named?: number): Evaluation {
  const figures = [...all.distinct];
  if (figures.length === 0) return { spec: { kind: 'none' }, ...rangeScale([]) };
  const areCounts = figures.every((raw) => Number.isInteger(raw) && raw >= 0);
  if (areCounts && !isPuzzle) return byVotes(Math.max(all.mostCast, named ?? 1));

  const needed = figures.reduce((most, raw) => Math.max(most, samplesIn(raw)), 0);
  // Whole numbers below 20 are more likely marks on a scale than a run of "likely".
  const areMarks = areCounts && needed > USUAL_SAMPLES && figures.every((raw) => raw < 20);
  if (needed <= (named ?? (areMarks ? 0 : MOST_SAMPLES))) {
    return byVerdicts(named ?? (needed || USUAL_SAMPLES));
  }
  if (needed <= MOST_SAMPLES && !areMarks) return byVerdicts(needed);
  return { spec: { kind: 'value' }, ...rangeScale(figures, 'value') };
}

/** How many of each verdict make up a sum. */
function verdictsIn(raw: number): number[] {
  let rest = Math.round(raw * 1000);
  return VERDICTS.map(({ weight }) => {
    const count = Math.floor(rest / weight);
    rest -= count * weight;
    return count;
  });
}

function samplesIn(raw: number): number {
  const isSum = raw >= 0 && Math.abs(raw * 1000 - Math.round(raw * 1000)) < 1e-6;
  return isSum ? verdictsIn(raw).reduce((a, b) => a + b) : Infinity;
}

function byVerdicts(samples: number): Evaluation {
  const top = (samples * LARGEST) / 1000;
  return {
    spec: { kind: 'value', samples },
    judge: (raw, withReadings) => ({
      evaluator: 'value',
      score: Math.round(raw * 1000) / (samples * LARGEST),
      raw,
      ...(withReadings && { readings: readingsOf(raw, samples) }),
    }),
    note: say(
      `Each score is the log's figure divided by ${top}, the most that it could be (sure counts 20; samples: ${samples}). The verdicts are worked out from that sum.`,
      `每个分数都是日志中的数值除以上限 ${top}（sure 计 20，采样 ${samples} 次）。各次评判由总和推算得出。`,
    ),
  };
}

/** A sample that the reference code could not read adds nothing to the sum. */
function readingsOf(raw: number, samples: number): Reading[] {
  const read: Reading[] = [];
  verdictsIn(raw).forEach((count, index) => {
    const { label, weight } = VERDICTS[index];
    for (let i = 0; i < count; i++) read.push({ value: weight / LARGEST, label });
  });
  while (read.length < samples) read.push({ value: null });
  return read;
}

function byVotes(samples: number): Evaluation {
  return {
    spec: { kind: 'vote', samples },
    judge: (raw) => ({ evaluator: 'vote', score: raw / samples, raw }),
    note: say(
      `Each score is the candidate's share of ${samples} votes.`,
      `每个分数是该候选在 ${samples} 票中所得的比例。`,
    ),
  };
}
