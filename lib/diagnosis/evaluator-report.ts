import { select, type Candidate, type Selection } from './candidates';
import { byProblem, intervalByProblem } from './grading/intervals';
import { auc, aucInterval, groupedBy, rate, rateOf, type Rate } from './statistics';

/** A rate, and how to ask for the thoughts that it counts. */
export interface Share extends Rate {
  thoughts: Selection;
}

export function shareOf(among: readonly Candidate[], thoughts: Selection): Share {
  return { ...rate(select(among, thoughts).length, among.length), thoughts };
}

/** Scores from `from` up to `below`. The last band has no upper end, so that it holds 1. */
export interface Band {
  from: number;
  below?: number;
}

export interface DepthReport {
  depth: number;
  scored: number;
  viable: number;
  /** Null unless the depth has both a viable and a dead thought. */
  auc: number | null;
  aucInterval: [number, number] | null;
  /** The problems that these thoughts come from, where there were enough to widen the interval. */
  problems: number | null;
  scores: (Band & { viable: Share; dead: Share })[];
}

export interface EvaluatorReport {
  byDepth: DepthReport[];
  /** For each band of scores, how many of its thoughts were viable. */
  calibration: (Band & { meanScore: number; viable: Share; thoughts: Selection })[];
  /** Null when the source recorded no single samples. */
  samples: SampleReport | null;
  /** The same figures where they could be worked out from a log's sums instead. */
  inferredSamples: SampleReport | null;
}

interface SampleReport {
  /** Out of all samples. */
  unreadable: Share;
  /** Out of the thoughts with two readable samples or more. */
  disagreeing: Share;
}

export function reportOnEvaluator(
  candidates: readonly Candidate[],
  problemOf: (run: string) => string,
): EvaluatorReport {
  const measured = select(candidates, { group: 'measured' });
  const bands = bandsFor(measured);
  return {
    byDepth: groupedBy(measured, ({ depth }) => depth).map(([depth, level]) =>
      reportOnDepth(depth, level, bands, problemOf),
    ),
    calibration: bands.flatMap((band) => {
      const thoughts: Selection = { group: 'measured', ...band };
      const within = select(measured, thoughts);
      if (within.length === 0) return [];
      const meanScore = scoresOf(within).reduce((sum, score) => sum + score) / within.length;
      const viable = shareOf(within, { ...thoughts, truth: 'viable' });
      return [{ ...band, meanScore, viable, thoughts }];
    }),
    samples: reportOnSamples(candidates, false),
    inferredSamples: reportOnSamples(candidates, true),
  };
}

function scoresOf(candidates: readonly Candidate[]): number[] {
  return candidates.flatMap(({ score }) => score ?? []);
}

function reportOnDepth(
  depth: number,
  level: Candidate[],
  bands: Band[],
  problemOf: (run: string) => string,
): DepthReport {
  const viable = select(level, { truth: 'viable' });
  const dead = select(level, { truth: 'dead' });
  const area = auc(scoresOf(viable), scoresOf(dead));
  return {
    depth,
    scored: level.length,
    viable: viable.length,
    auc: area,
    ...intervalOf(area, level, problemOf),
    scores: bands.map((band) => ({
      ...band,
      viable: shareOf(viable, { group: 'measured', depth, truth: 'viable', ...band }),
      dead: shareOf(dead, { group: 'measured', depth, truth: 'dead', ...band }),
    })),
  };
}

/**
 * A problem's thoughts are related, so the interval is the wider of two: the one over problems,
 * and the one over thoughts, which still has some doubt where every problem is ranked perfectly.
 */
function intervalOf(
  area: number | null,
  level: Candidate[],
  problemOf: (run: string) => string,
): Pick<DepthReport, 'aucInterval' | 'problems'> {
  if (area === null) return { aucInterval: null, problems: null };
  const sides = (some: Candidate[]): number[][] =>
    (['viable', 'dead'] as const).map((truth) => scoresOf(select(some, { truth })));
  const problems = byProblem(level.map((it) => ({ it, problem: problemOf(it.run) }))).map((group) =>
    sides(group.map(({ it }) => it)),
  );
  const related = intervalByProblem(problems, (some) =>
    auc(
      some.flatMap(([good]) => good),
      some.flatMap(([, bad]) => bad),
    ),
  );
  const [good, bad] = sides(level);
  const [low, high] = aucInterval(area, good.length, bad.length);
  if (!related) return { aucInterval: [low, high], problems: null };
  return {
    aucInterval: [Math.max(0, Math.min(low, related[0])), Math.min(1, Math.max(high, related[1]))],
    problems: problems.length,
  };
}

const EVEN_EDGES = [0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9];
/** Verdict weights crowd most scores near 0, where even bands would hide what decides the cut. */
const LOW_EDGES = [0, 0.01, 0.025, 0.04, 0.1, 0.5, 0.9];

function bandsFor(measured: readonly Candidate[]): Band[] {
  const crowded = rateOf(scoresOf(measured), (score) => score > 0 && score < 0.1).value ?? 0;
  const edges = crowded > 0.4 ? LOW_EDGES : EVEN_EDGES;
  return edges.map((from, i) => (i + 1 < edges.length ? { from, below: edges[i + 1] } : { from }));
}

function reportOnSamples(candidates: readonly Candidate[], inferred: boolean): SampleReport | null {
  const recorded = candidates.flatMap(({ samples }) =>
    samples?.inferred === inferred ? samples : [],
  );
  if (recorded.length === 0) return null;
  const sum = (name: 'asked' | 'unreadable'): number =>
    recorded.reduce((total, samples) => total + samples[name], 0);
  const comparable = recorded.filter(({ asked, unreadable }) => asked - unreadable > 1);
  return {
    unreadable: { ...rate(sum('unreadable'), sum('asked')), thoughts: { group: 'unreadable' } },
    disagreeing: {
      ...rateOf(comparable, ({ differ }) => differ),
      thoughts: { group: 'disagreeing' },
    },
  };
}
