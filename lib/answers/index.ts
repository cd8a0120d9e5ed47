import * as maths from '#maths';

export { withChecksAside, type Pair } from './aside';
export { letterAt } from './choices';
export { answerKey, checkAnswer, numberIn } from './compare';
export type { AnswerSetting } from './result';
export { answerMatcher } from './same-answer';
export { hedgeBefore, statedAnswer } from './stated';

/** In a browser, await this before checking an answer that has roots, logarithms or the like. */
export const loadMaths: () => Promise<void> = maths.loadMaths;
