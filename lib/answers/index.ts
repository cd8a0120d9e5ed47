export { loadMaths } from '#maths';
export { letterAt } from './choices';
export { answerKey, checkAnswer, numberIn } from './compare';
export type { Setting } from './result';
export { statedAnswer } from './stated';
