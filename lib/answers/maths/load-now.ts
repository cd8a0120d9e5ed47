// What "#maths" is under Node. A browser has `load-later.ts`.
import { agree, realValue } from './precise';

const precise = { agree, realValue };

export type Precise = typeof precise;

export const loadedMaths = (): Precise | undefined => precise;

/** Makes the arithmetic of roots, logarithms and the like ready. Under Node it always is. */
export const loadMaths = (): Promise<void> => Promise.resolve();
