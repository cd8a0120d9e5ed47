export { shortAnswerIn } from './answers';
export { stagedProblem } from './problem';
export { USUAL_PROMPTS } from './prompts';
export {
  MOST_STAGES,
  PROMPT_NAMES,
  STAGE_PROMPT_NAMES,
  type Prompts,
  type PromptName,
  type TaskStage,
  type StagedState,
} from './work';
