// What "#maths" is in a browser, whose first load goes without the library.
import type { Precise } from './load-now';

let precise: Precise | undefined;

export const loadedMaths = (): Precise | undefined => precise;

/** If the load fails, an answer that needs the library is one that cannot be told. */
export async function loadMaths(): Promise<void> {
  precise ??= await import('./precise').catch(() => undefined);
}
