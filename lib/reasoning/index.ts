import type { Evaluator, Proposer } from '@/lib/core';
import { confidence } from './evaluators/confidence';
import { http } from './evaluators/http';
import { human } from './evaluators/human';
import { pairwise } from './evaluators/pairwise';
import { rubric } from './evaluators/rubric';
import { scoreEvaluator } from './evaluators/score';
import { value } from './evaluators/value';
import { vote } from './evaluators/vote';
import { none, oracle, ruleEvaluator } from './evaluators/without-model';
import { propose } from './proposers/propose';
import { sample } from './proposers/sample';

export const PROPOSERS: Proposer[] = [propose, sample];
export const EVALUATORS: Evaluator[] = [
  value,
  confidence,
  scoreEvaluator,
  rubric,
  vote,
  pairwise,
  none,
  ruleEvaluator,
  oracle,
  human,
  http,
];

export { holdVote } from './evaluators/vote';
export { rehearseBoast } from './practice/boast';
export { rulesKnowledge } from './practice/knowledge';
export { rehearseOpinion } from './practice/opinion';
export { rehearseChain, rehearseStep, rehearseSteps } from './practice/steps';
export { defaultPrompt, promptVariables } from './prompts/defaults';
export { statePrompts } from './prompts/general';
export {
  answerGrammar,
  BREAK,
  CLAUSE,
  LINE,
  numberFrom,
  oneOf,
  WHOLE_NUMBER,
  workedAnswerGrammar,
  workingThen,
} from './prompts/grammar';
export { promptFor, surrounded, type Worded } from './prompts/prompt-for';
export { checkTemplate, fillTemplate, namesIn, type Variables } from './prompts/template';
export { stateOf, variableNames, variablesFor } from './prompts/variables';
export { reachability } from './reachability';
export { readChoice } from './replies/choice';
export { cleanLine, normalise } from './replies/clean';
export { isPleasantry, withoutSignOff } from './replies/pleasantry';
export { findField, findJson } from './replies/json';
export {
  replyBody,
  replyLines,
  withoutThinking,
  type Excerpt,
  type TextRange,
} from './replies/lines';
export { readScore } from './replies/score';
export { finalAnswer, readSteps } from './replies/steps';
export { readVerdict } from './replies/verdict';
export { samplesOption } from './samples-option';
