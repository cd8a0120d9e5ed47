import { seededRandom, shuffled, type Judgement, type Store } from '@/lib/core';
import { documentsOf, type Documents } from '../documents';
import { gradedRun, type Scores } from '../grading/graded-run';
import { byProblem, FEWEST_PROBLEMS, splitByProblem } from '../grading/intervals';
import type { LabelledRun, Target as TruthTarget } from '../grading/labelled-run';
import type { ImproveRequest } from './improvement';
import type { ImproveSetup, ImproveTarget } from './setup';

/** A judge's score for one step. `labels` is what its samples said, which weights turn into it. */
export interface StepScore {
  score: number | null;
  labels?: string[];
}

/** A step, or a whole solution, that is known to be good or bad. */
export interface JudgeExample {
  problem: string;
  run: string;
  steps: number[];
  good: boolean;
  /** Set when the judge is the recorded scores. */
  scores?: StepScore[];
}

/** Each side is in the order of use, so a budget takes as much of its start as it can pay for. */
export interface Examples {
  training: JudgeExample[];
  heldOut: JudgeExample[];
}

/** The examples are fixed when a search starts, so a later label cannot move its scores. */
export function judgeExamples(store: Store, batch: string): Documents<Examples> {
  return documentsOf(store, `improve-examples:${batch}`);
}

/** Of each side. More would add little to what is known, and much to the wait. */
const MOST_EXAMPLES = 5000;
/** Problems with a good example, and likewise with a bad one. */
const FEWEST_OF_EACH = { training: 3, heldOut: 5 };

export function stepScore({
  score,
  readings = [],
}: Pick<Judgement, 'score' | 'readings'>): StepScore {
  const labels = readings.flatMap(({ value, label }) => (value === null ? [] : (label ?? [])));
  return labels.length > 0 ? { score, labels } : { score };
}

interface Wanted extends Pick<ImproveRequest, 'unit' | 'problems'> {
  truth: TruthTarget;
  /** By run, where no judge is asked. */
  scores?: Map<string, Scores>;
  seed: number;
}

/** With no unit named, the usual one if it has enough problems, or else the one with the most. */
export function gatherExamples(
  runs: readonly LabelledRun[],
  wanted: Wanted,
): { target: ImproveTarget; examples: Examples } {
  const { truth, unit, problems, seed } = wanted;
  const all = runs.map((run) => ({ problem: run.problem, ...examplesIn(run, wanted) }));
  const known = all.filter(({ steps, solutions }) => steps.length + solutions.length > 0);
  const drawn = shuffled(byProblem(known), seededRandom('problems')).slice(0, problems).flat();
  // Of a sample, only its end tells anything, unless its steps were labelled or followed up.
  const bySteps = runs.some(({ steps }) =>
    steps.some(
      (it) => it.truth[truth.truth]?.value === false && it.truth[truth.truth]?.source !== 'outcome',
    ),
  );
  const usual = bySteps ? (['steps', 'solutions'] as const) : (['solutions', 'steps'] as const);
  const choices = (unit ? [unit] : usual).map((each) => {
    const { training, heldOut } = splitByProblem(
      drawn.flatMap((it) => it[each]),
      seed,
    );
    const examples = { training: inTurn(training, seed), heldOut: inTurn(heldOut, seed) };
    const sides = Object.values(splitExamples(examples));
    return {
      ...{ target: each === 'steps' ? truth.truth : each, examples },
      enough: sides.every(({ least }) => least !== null),
      size: sides[0].problems + sides[1].problems,
    };
  });
  return choices.find(({ enough }) => enough) ?? choices.toSorted((a, b) => b.size - a.size)[0];
}

/** What `grade` would hold a judge to. */
function examplesIn(
  labelled: LabelledRun,
  { truth, scores: recorded }: Wanted,
): Record<'steps' | 'solutions', JudgeExample[]> {
  const { run, problem } = labelled;
  const unasked = labelled.steps.map(({ node }) => [node, { score: null }]);
  const given: Scores = recorded?.get(run) ?? { steps: Object.fromEntries(unasked) };
  const graded = gradedRun(labelled, truth, given);
  const example = (path: number[], good: boolean, figures: (number | null)[]): JudgeExample[] => {
    if (!recorded) return [{ problem, run, steps: path.filter((id) => given.steps[id]), good }];
    const scores = figures.map((score, index) => {
      const step = figures.length === path.length ? given.steps[path[index]] : undefined;
      return step?.score === score ? stepScore(step) : { score };
    });
    return figures.some((it) => it !== null) ? [{ problem, run, steps: path, good, scores }] : [];
  };
  return {
    steps: graded.steps.flatMap(({ node, good, score }) => example([node], good, [score])),
    solutions: graded.solutions.flatMap(({ path, good, scores }) => example(path, good, scores)),
  };
}

/** A good and a bad example of every problem, before a second of any: problems make a test strong. */
function inTurn(examples: JudgeExample[], seed: number): JudgeExample[] {
  const random = seededRandom(seed, 'examples');
  const placed = shuffled(byProblem(examples), random).flatMap((ofProblem) =>
    [true, false].flatMap((good) =>
      shuffled(
        ofProblem.filter((it) => it.good === good),
        random,
      ).map((example, turn) => ({ example, turn })),
    ),
  );
  placed.sort((a, b) => a.turn - b.turn);
  return placed.slice(0, MOST_EXAMPLES).map(({ example }) => example);
}

/** As many from the start as have no more than this many steps. */
export function firstOf(examples: JudgeExample[], steps: number): JudgeExample[] {
  let left = steps;
  return examples.filter((it) => (left -= it.steps.length) >= 0);
}

export function stepsIn(examples: readonly JudgeExample[]): number {
  return examples.reduce((sum, { steps }) => sum + steps.length, 0);
}

/** The steps of the shortest start that has enough problems; null if even all do not. */
export function leastSteps(examples: JudgeExample[], side: keyof Examples): number | null {
  const [all, good, bad] = [new Set(), new Set(), new Set()];
  let steps = 0;
  for (const example of examples) {
    steps += example.steps.length;
    all.add(example.problem);
    (example.good ? good : bad).add(example.problem);
    const enough = side === 'training' || all.size >= FEWEST_PROBLEMS;
    if (enough && Math.min(good.size, bad.size) >= FEWEST_OF_EACH[side]) return steps;
  }
  return null;
}

export function splitExamples(examples: Examples): Pick<ImproveSetup, keyof Examples> {
  const sideOf = (side: keyof Examples): ImproveSetup['training'] => ({
    problems: byProblem(examples[side]).length,
    steps: stepsIn(examples[side]),
    least: leastSteps(examples[side], side),
  });
  return { training: sideOf('training'), heldOut: sideOf('heldOut') };
}
