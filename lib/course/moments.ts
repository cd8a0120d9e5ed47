import { apply, emptyTree, type RunEvent } from '@/lib/core';
import { leftToDo } from './exercise';
import { findGroups } from './groups';
import type { LessonPage, LessonScene } from './lesson';

/** Where a page lies in a run's log. */
export interface PageRange {
  from: number;
  /** The moment that the page is about, once the run has come to it. */
  to?: number;
  /** The thoughts that the page's exercise is on, and those still waiting for the learner. */
  targets: number[];
  left: number[];
}

/**
 * A stretch for each page that the run has come to. It depends on the log alone, so the learner
 * may run ahead, scrub, edit or fork, and the lesson still knows where it is.
 */
export function stretchesOf(scene: LessonScene, events: readonly RunEvent[]): PageRange[] {
  const tree = emptyTree();
  const advance = (): boolean => {
    const event = events[tree.seq];
    if (event) apply(tree, event);
    return event !== undefined;
  };

  const runTo = ({ until, times = 1 }: LessonPage): boolean => {
    let counted = tree.pending ? null : tree.step;
    for (let count = 0; until !== undefined && !tree.end && count < times;) {
      if (!advance()) return false;
      if (tree.pending || tree.step === counted) continue;
      counted = tree.step;
      if (until !== 'end' && tree.step?.line === until) count += 1;
    }
    return true;
  };

  const follow = (page: LessonPage): PageRange => {
    const { try: exercise } = page;
    const from = tree.seq;
    const group = exercise && findGroups(tree, scene.groups).get(exercise.on);
    const targets = group?.map(({ id }) => id) ?? [];
    const left = (): number[] => (exercise ? leftToDo(exercise, targets, tree) : []);
    while (left().length > 0) if (!advance()) return { from, targets, left: left() };
    return { from, to: runTo(page) ? tree.seq : undefined, targets, left: [] };
  };

  const stretches: PageRange[] = [];
  if (!advance()) return stretches;
  for (const page of scene.pages) {
    const stretch = follow(page);
    stretches.push(stretch);
    if (stretch.to === undefined) break;
  }
  return stretches;
}
