import {
  PRACTICE_MODEL,
  putAnnotations,
  type Continuation,
  type Phrase,
  type RolloutCount,
  type Store,
} from '@/lib/core';
import { documentsOf, type Documents } from '../documents';
import { addRollouts, rolloutsOf } from '../labels';
import { ROLLOUTS_EACH, type RolloutTally } from './job';

export interface Rollout {
  text: string;
  /** Along a trace: the thinking that came between the sentence and this response. */
  thinking?: string;
  /** The answer that was read, and its place in the text. */
  answer: string;
  span?: [number, number];
  /** Null when the reply was cut off or its answer could not be checked. */
  right: boolean | null;
  why?: Phrase;
}

/** The rollouts that one job made of one thought. */
export interface RolloutSet {
  job: string;
  node: number;
  /** Along a trace, a job may ask at a sentence more than once. This counts the earlier times. */
  pass?: number;
  continuation?: Continuation;
  model: string;
  prompt: string;
  rollouts: Rollout[];
}

/** A run's rollouts. Counts that came with a fork or an import have no replies behind them. */
export interface RunRollouts {
  /** By thought id. */
  counts: Record<number, RolloutCount>;
  /** Oldest first. */
  sets: RolloutSet[];
}

function documentsFor(store: Store, run: string): Documents<RolloutSet> {
  return documentsOf(store, `rollout-replies:${run}`);
}

export function rolloutSetId({ job, node, pass }: RolloutSet): string {
  return pass ? `${job}:${node}:${pass}` : `${job}:${node}`;
}

/** Oldest first. */
export function setsOf(store: Store, run: string): RolloutSet[] {
  return documentsFor(store, run).list();
}

export function tallyOf(sets: RolloutSet[]): RolloutTally {
  const all = sets.flatMap(({ rollouts }) => rollouts);
  const unchecked = all.filter(({ right }) => right === null).length;
  return {
    right: all.filter(({ right }) => right).length,
    total: all.length - unchecked,
    unchecked,
  };
}

/** Whether enough was checked to say anything. Rollouts that fall short are kept, and not counted. */
export function hasEnoughChecked({ right, total }: RolloutTally): boolean {
  return right > 0 || total >= ROLLOUTS_EACH.least;
}

export function isCounted(set: RolloutSet): boolean {
  return hasEnoughChecked(tallyOf([set]));
}

/** The replies and the count are written together, so a job that is resumed counts nothing twice. */
export function addSet(store: Store, run: string, set: RolloutSet): void {
  store.transaction(() => {
    if (!store.getRun(run) || documentsFor(store, run).get(rolloutSetId(set))) return;
    if (set.model !== PRACTICE_MODEL) dropSimulated(store, run);
    else if (hasRealRollouts(store, run)) return;
    const { right, total, unchecked } = tallyOf([set]);
    const { node, model, pass, continuation } = set;
    const along = pass !== undefined && { unchecked, continuation };
    documentsFor(store, run).put(rolloutSetId(set), set);
    if (isCounted(set)) addRollouts(store, run, node, { right, total, model, ...along });
  });
}

/** Takes a job's rollouts out of the run's counts. Call it in a transaction. */
export function takeBack(store: Store, run: string, job: string): void {
  const counts = { ...rolloutsOf(store, run) };
  const all = setsOf(store, run);
  for (const set of all.filter((it) => it.job === job)) {
    documentsFor(store, run).delete(rolloutSetId(set));
    const count = counts[set.node] as RolloutCount | undefined;
    if (!count || !isCounted(set)) continue;
    const gone = tallyOf([set]);
    const left = all.filter((it) => it.node === set.node && it.job !== job && isCounted(it));
    const total = count.total - gone.total;
    // A count may have come with an imported run, and then no replies name its model.
    const accountedFor = tallyOf(left).total === total;
    const model = accountedFor ? [...new Set(left.map((it) => it.model))].join(', ') : count.model;
    const { unchecked: apart = 0, ...kept } = count;
    const unchecked = apart > gone.unchecked && { unchecked: apart - gone.unchecked };
    if (total > 0)
      counts[set.node] = { ...kept, right: count.right - gone.right, total, model, ...unchecked };
    else delete counts[set.node];
  }
  if (store.getRun(run)) putAnnotations(store, run, { rollouts: counts });
}

export function forgetReplies(store: Store, run: string): void {
  documentsFor(store, run).clear();
}

/** The simulator is no evidence, so its counts are never added to a real model's. */
export function realCounts(store: Store, run: string): Record<number, RolloutCount> {
  const counts = Object.entries(rolloutsOf(store, run));
  return Object.fromEntries(counts.filter(([, { model }]) => model !== PRACTICE_MODEL));
}

export function hasRealRollouts(store: Store, run: string): boolean {
  return Object.keys(realCounts(store, run)).length > 0;
}

export function hasSimulatedRollouts(store: Store, run: string): boolean {
  return Object.values(rolloutsOf(store, run)).some(({ model }) => model === PRACTICE_MODEL);
}

function dropSimulated(store: Store, run: string): void {
  if (!hasSimulatedRollouts(store, run)) return;
  putAnnotations(store, run, { rollouts: realCounts(store, run) });
  for (const set of setsOf(store, run)) {
    if (set.model === PRACTICE_MODEL) documentsFor(store, run).delete(rolloutSetId(set));
  }
}
