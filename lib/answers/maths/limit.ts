/**
 * The time limit. It counts work, where a clock would make a verdict depend on the machine's load.
 * Each operation is refused beforehand if its numbers are too large, so none of them runs long.
 */
const WORK = 30_000;

let left = WORK;
let deadline = Infinity;

/** The value cannot be worked out here: it is too large, undefined, or past the limit. */
export class NotComputable extends Error {}

/** No verdict: the same work is to be done on another thread. */
export class Overdue extends Error {}

export function withDeadline<T>(moment: number, work: () => T): T {
  deadline = moment;
  try {
    return work();
  } finally {
    deadline = Infinity;
  }
}

export function startLimit(): void {
  left = WORK;
}

export function spend(work: number): void {
  left -= work;
  if (left < 0) throw new NotComputable();
  if (deadline !== Infinity && performance.now() > deadline) throw new Overdue();
}

export function unlessBeyond<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof NotComputable) return undefined;
    throw error;
  }
}

export function isOutOfSteps(): boolean {
  return left < 0;
}
