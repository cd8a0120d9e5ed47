import { clip, pathTo, type Origin } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { isRight, scored } from './accuracy';
import type { Explained } from './grade-examples';
import type { ImproveSetup, Tuning } from './setup';

export interface Misjudged {
  problem: string;
  /** The steps up to the one that the verdict turned on, the last of them whole. */
  work: string[];
  good: boolean;
  score: number | null;
  reason?: string;
  origin?: Origin;
}

/** The misjudged examples, the surest first, with missed faults and false alarms in turn. */
export function misjudgedIn(graded: Explained[], setup: ImproveSetup, tuning: Tuning): Explained[] {
  const { threshold } = tuning;
  const wrong = scored(graded, tuning, setup.original.evaluator)
    .map((it, index) => ({ ...it, index, by: Math.abs((it.score ?? threshold) - threshold) }))
    .filter((it) => !isRight(it, threshold))
    .sort((a, b) => b.by - a.by);
  return [false, true]
    .flatMap((good) =>
      wrong.filter((it) => it.good === good).map(({ index }, turn) => ({ index, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ index }) => graded[index]);
}

const STEPS_SHOWN = 3;

/** A good solution failed for its lowest step. A bad one is shown at its end. */
export function describeMisjudged(workspace: Workspace, example: Explained): Misjudged {
  const { run, steps, good, scores, said } = example;
  const figures = steps.map((_, index) => scores[index]?.score ?? Infinity);
  const place = good ? figures.indexOf(figures.reduce((a, b) => Math.min(a, b))) : steps.length - 1;
  const path = workspace.store.getRun(run) ? pathTo(workspace.tree(run), steps[place]) : [];
  const problem = path[0]?.text ?? '';
  const work = path
    .slice(1)
    .slice(-STEPS_SHOWN)
    .map(({ text }) => clip(text, 2000));
  return { problem, work, good, score: scores[place]?.score ?? null, ...said?.[place] };
}
