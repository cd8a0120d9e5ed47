import type { TruthVerdict } from '../truth';
import type { Judged } from './judge';
import type { LabelledRun, LabelledSolution, LabelledStep, Target } from './labelled-run';

/** What a judge said of one run, by thought id. */
export interface Scores {
  steps: Record<number, Pick<Judged, 'score'> & Partial<Judged>>;
  /** By a solution's last step, where its scores are not simply those of its steps. */
  solutions?: Record<number, (number | null)[]>;
}

/** A step or a solution whose truth is known, and which the judge was asked about. */
export interface Graded {
  node: number;
  good: boolean;
  depth: number;
  length: number;
}

export interface GradedStep extends Graded {
  verdict: TruthVerdict;
  /** Null when the judge's reply could not be read. */
  score: number | null;
}

export interface GradedSolution extends Graded {
  path: number[];
  /** They are by step only when there are as many as there are steps. */
  scores: (number | null)[];
  /** The first bad step's place in `path`, if that is known. */
  firstError: number | null;
}

export interface GradedRun extends Pick<LabelledRun, 'run' | 'label' | 'problem'> {
  steps: GradedStep[];
  solutions: GradedSolution[];
}

function verdictOn(step: LabelledStep | undefined, { truth, source }: Target): TruthVerdict | null {
  const verdict = step && (truth === 'correct' || step.open) ? step.truth[truth] : null;
  return verdict && (!source || verdict.source === source) ? verdict : null;
}

type Standing = Pick<GradedSolution, 'good' | 'firstError'>;

function standingOf(
  { path, right, sound }: LabelledSolution,
  verdicts: (TruthVerdict | null)[],
  { truth, source }: Target,
): Standing | null {
  const firstBad = verdicts.findIndex((verdict) => verdict?.value === false);
  if (truth === 'viable') {
    if (right === null) return null;
    // A line was lost at a step only if it is known to have been alive just before.
    const located = !right && (firstBad === 0 || verdicts[firstBad - 1]?.value === true);
    return { good: right, firstError: located ? firstBad : null };
  }
  if (firstBad >= 0) return { good: false, firstError: firstBad };
  if (path.length > 0 && verdicts.every(Boolean)) return { good: true, firstError: null };
  const listed = !source || source === 'dataset' ? sound : undefined;
  return listed === undefined ? null : { good: listed, firstError: null };
}

/** The run's steps and solutions whose truth is known, each with that truth. */
function known(
  { steps, solutions }: LabelledRun,
  target: Target,
): {
  byNode: Map<number, LabelledStep>;
  steps: [LabelledStep, TruthVerdict][];
  solutions: [LabelledSolution, Standing][];
} {
  const byNode = new Map(steps.map((step) => [step.node, step]));
  return {
    byNode,
    steps: steps.flatMap((step): [LabelledStep, TruthVerdict][] => {
      const verdict = verdictOn(step, target);
      return verdict ? [[step, verdict]] : [];
    }),
    solutions: solutions.flatMap((solution): [LabelledSolution, Standing][] => {
      const verdicts = solution.path.map((node) => verdictOn(byNode.get(node), target));
      const standing = standingOf(solution, verdicts, target);
      return standing ? [[solution, standing]] : [];
    }),
  };
}

/** The thoughts that a judge must score, in order of birth. No other is worth paying for. */
export function nodesToGrade(run: LabelledRun, target: Target): number[] {
  const { byNode, steps, solutions } = known(run, target);
  const nodes = new Set(steps.map(([{ node }]) => node));
  for (const [{ path }] of solutions)
    for (const node of path) if (byNode.has(node)) nodes.add(node);
  return [...nodes].sort((a, b) => a - b);
}

export function recordedScores({ steps, solutions }: LabelledRun): Scores {
  const scored = steps.flatMap(({ node, recorded }) =>
    recorded === undefined ? [] : [[node, { score: recorded }] as const],
  );
  const whole = solutions.flatMap(({ path, recorded }) =>
    recorded.some((score) => score !== null) ? [[path.at(-1), recorded] as const] : [],
  );
  return { steps: Object.fromEntries(scored), solutions: Object.fromEntries(whole) };
}

/** Sets a judge's scores beside the truth. What it was never asked about is left out. */
export function gradedRun(labelled: LabelledRun, target: Target, scores: Scores): GradedRun {
  const { run, label, problem } = labelled;
  const { byNode, ...cases } = known(labelled, target);
  const steps = cases.steps.flatMap(([{ node, depth, length }, verdict]): GradedStep[] => {
    const score = scores.steps[node]?.score;
    if (score === undefined) return [];
    return [{ node, depth, length, verdict, score, good: verdict.value }];
  });
  const solutions = cases.solutions.flatMap(([{ path }, standing]): GradedSolution[] => {
    const node = path[path.length - 1];
    const asked = path.every((id) => scores.steps[id] || !byNode.has(id));
    const own =
      scores.solutions?.[node] ?? (asked && path.map((id) => scores.steps[id]?.score ?? null));
    if (!own) return [];
    const length = path.reduce((sum, id) => sum + (byNode.get(id)?.length ?? 0), 0);
    return [{ node, depth: path.length, length, path, scores: own, ...standing }];
  });
  return { run, label, problem, steps, solutions };
}
