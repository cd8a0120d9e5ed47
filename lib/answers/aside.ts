import type { AnswerCheck } from '@/lib/core';
import { Overdue, withDeadline } from './maths/limit';
import type { AnswerSetting } from './result';

type Checked = Required<AnswerCheck>;
export type Pair = [given: string, expected: string | string[], setting: AnswerSetting];

/** How long the checks of one computation may hold the thread at a stretch. */
const PATIENCE_MS = 25;
const SLOW_KEPT = 200;

class SetAside extends Error {
  constructor(readonly pair: Pair) {
    super('This check is to be made on another thread.');
  }
}

let attempt: { known: Map<string, Checked>; leftMs: number } | undefined;
/** The rules ask about one answer many times, and not always where they could wait. */
const slow = new Map<string, Checked>();
/** The first check compiles the readers' patterns, which says nothing about its answer. */
let isWarm = false;

/**
 * Runs `compute`, which must have no effects, without holding this thread for its checks. A task's
 * rules are synchronous, so a check that takes long breaks `compute` off, is made `elsewhere`, and
 * is known when `compute` starts again. The clock decides where a check is made, never its verdict.
 */
export async function withChecksAside<T>(
  compute: () => T,
  elsewhere: (pair: Pair) => Promise<Checked>,
  patienceMs = PATIENCE_MS,
): Promise<Awaited<T>> {
  const known = new Map<string, Checked>();
  for (;;) {
    try {
      return await tryOnce(compute, known, patienceMs);
    } catch (error) {
      if (!(error instanceof SetAside)) throw error;
      const [key, checked] = [JSON.stringify(error.pair), await elsewhere(error.pair)];
      known.set(key, checked);
      slow.set(key, checked);
      if (slow.size > SLOW_KEPT) slow.delete(slow.keys().next().value as string);
    }
  }
}

function tryOnce<T>(compute: () => T, known: Map<string, Checked>, leftMs: number): T {
  const outer = attempt;
  attempt = { known, leftMs };
  try {
    return compute();
  } finally {
    attempt = outer;
  }
}

/** Makes a check here, unless it is known already or has to be set aside. */
export function checkOrSetAside(pair: Pair, check: (...pair: Pair) => Checked): Checked {
  if (!attempt && slow.size === 0) return check(...pair);
  const key = JSON.stringify(pair);
  const known = attempt?.known.get(key) ?? slow.get(key);
  if (known) return { ...known };
  if (!attempt) return check(...pair);
  if (attempt.leftMs <= 0) throw new SetAside(pair);
  const start = performance.now();
  try {
    const checked = withDeadline(start + attempt.leftMs * (isWarm ? 1 : 4), () => check(...pair));
    attempt.leftMs -= isWarm ? performance.now() - start : 0;
    attempt.known.set(key, checked);
    return { ...checked };
  } catch (error) {
    throw error instanceof Overdue ? new SetAside(pair) : error;
  } finally {
    isWarm = true;
  }
}
