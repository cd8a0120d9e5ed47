export { findingOf, judgeAgainst, type Judge } from './judge';
export { knownAnswer } from './known-answer';
export { answerLine, freeSteps, type FreeState } from './problem';
