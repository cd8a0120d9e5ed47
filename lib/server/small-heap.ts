import { setFlagsFromString } from 'node:v8';

let users = 0;

/**
 * V8 lets a heap grow to four times what is live before it collects, which for work that keeps
 * little and drops much is most of its memory. No limit of one thread changes that without also
 * capping the heap, so the process's own setting is changed while the work lasts.
 */
export async function withSmallHeap<T>(work: () => Promise<T>): Promise<T> {
  if (users++ === 0) setFlagsFromString('--heap-growing-percent=80');
  try {
    return await work();
  } finally {
    if (--users === 0) setFlagsFromString('--heap-growing-percent=0');
  }
}
