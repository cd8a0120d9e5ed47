import type { Thought, Tree } from '@/lib/core';
import { hasProse } from '@/lib/core/markup';
import { drawnSamples } from '@/lib/diagnosis/solutions';

/** How the samples that pass through a thought ended. */
export interface SampleEnds {
  total: number;
  right: number;
  wrong: number;
  /** The last thought of one of them, and that sample's number, from 1. */
  last: Thought;
  number: number;
}

const counted = new WeakMap<Tree, { thoughts: number; ends: Map<number, SampleEnds> }>();

/** Whether the run is made of worked solutions: a file's, or the samples of `best-of-n`. */
export function hasSolutions(tree: Tree): boolean {
  const { thoughts, spec } = tree;
  if (thoughts.length < 2) return false;
  if (spec.strategy === 'best-of-n') return hasProse(tree, thoughts[0]);
  // A file's last solution ends near the last thought, and this is asked for every frame.
  return thoughts.slice(-200).some(({ solution }) => solution);
}

/** For each thought that a solution passes through. */
export function sampleEndsOf(tree: Tree): ReadonlyMap<number, SampleEnds> {
  const known = counted.get(tree);
  if (known?.thoughts === tree.thoughts.length) return known.ends;
  const ends = new Map<number, SampleEnds>();
  for (const [index, sample] of (hasSolutions(tree) ? drawnSamples(tree) : []).entries()) {
    const last = sample.steps[sample.steps.length - 1];
    for (const { id } of [tree.thoughts[0], ...sample.steps]) {
      const sums = ends.get(id) ?? { total: 0, right: 0, wrong: 0, last, number: index + 1 };
      sums.total++;
      if (sample.right !== null) sums[sample.right ? 'right' : 'wrong']++;
      ends.set(id, sums);
    }
  }
  counted.set(tree, { thoughts: tree.thoughts.length, ends });
  return ends;
}

export function endsSample(tree: Tree, thought: Thought): boolean {
  return sampleEndsOf(tree).get(thought.id)?.last === thought;
}
