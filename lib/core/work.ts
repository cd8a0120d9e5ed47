import { PlainError } from './errors';
import { say, type Phrase } from './phrase';

/** How far some long work has come. With no `total`, only its stage is known. */
export interface WorkProgress {
  stage: Phrase;
  done?: number;
  total?: number;
  unit?: 'bytes';
}

/** What long work is given by whoever waits for it. */
export interface Work {
  signal?: AbortSignal;
  /** Cheap enough to call for every item. It may throw `Cancelled`, which the work lets through. */
  onProgress?(progress: WorkProgress): void;
}

export class Cancelled extends PlainError {
  constructor() {
    super(say('It was cancelled.', '已取消。'));
    this.name = 'Cancelled';
  }
}

export function isCancelled(error: unknown): boolean {
  return error instanceof Error && error.name === 'Cancelled';
}

/** Such as "12/200" or "3.5/50.0 MB", which reads the same in every language. */
export function describeAmount({ done = 0, total, unit }: WorkProgress): string {
  const amounts = total === undefined ? [done] : [done, total];
  if (!unit) return amounts.join('/');
  return `${amounts.map((bytes) => (bytes / 2 ** 20).toFixed(1)).join('/')} MB`;
}
