export { findingOf, judgeAgainst, type AnswerChecker } from './judge';
export { knownAnswer } from './known-answer';
export { answerLine, freeSteps, type FreeState } from './problem';
