import { useCallback, useState } from 'react';
import type { HostedRun } from '@/lib/client/deferred-run';
import type { Language, Spending } from '@/lib/core';
import type { LessonFacts, ArmRun } from '@/lib/course';

/**
 * How far a learner is in one scene. It outlives the scene's view, so that turning back or changing
 * language finds the scene as it was left. It changes in place.
 */
export interface Visit {
  /** New with each fresh start. */
  readonly key: number;
  page: number;
  /** The last page whose moment was reached. */
  seen: number;
  guesses: Record<number, number>;
  trials: readonly ArmRun[];
  /** These are set once the learner has set something going, which then keeps its language. */
  run?: HostedRun;
  language?: Language;
  spent?: Spending;
  /** The facts of the last page, once it has been reached. */
  result?: LessonFacts;
}

let lastKey = 0;

export function newVisit(): Visit {
  return { key: ++lastKey, page: 0, seen: -1, guesses: {}, trials: [] };
}

/** Like `useState`, for a part of a visit. */
export function useVisit<Name extends 'page' | 'seen' | 'guesses' | 'trials'>(
  visit: Visit,
  name: Name,
): [Visit[Name], (value: Visit[Name]) => void] {
  const [value, setValue] = useState(visit[name]);
  const set = useCallback(
    (next: Visit[Name]) => {
      visit[name] = next;
      setValue(next);
    },
    [visit, name],
  );
  return [value, set];
}
