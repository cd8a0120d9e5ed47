import type { Language, Phrase } from '@/lib/core';
import type { FreeState, AnswerChecker } from '../free-steps';

export const MOST_STAGES = 40;

export const PROMPT_NAMES = ['propose', 'evaluate', 'merge', 'refine'] as const;
export type PromptName = (typeof PROMPT_NAMES)[number];
/** A merge spans stages, so it has no prompt for each. */
export const STAGE_PROMPT_NAMES = ['propose', 'evaluate', 'refine'] as const;
export type Prompts = Partial<Record<PromptName, string>>;

export interface TaskStage {
  name: string;
  instruction?: string;
  prompts?: Prompts;
}

/** A problem in free text that is worked stage by stage, or split into its stages and merged. */
export interface StagedWork {
  title: string;
  statement: string;
  language: Language;
  /** With none, a search takes steps until one gives an answer. */
  stages: TaskStage[];
  /** The parts for Graph of Thoughts, where they are not the stages. */
  sections?: TaskStage[];
  /** The answer is all the stages together, the last of them, or a short one that the last gives. */
  answer: 'all' | 'last' | 'short';
  prompts?: Prompts;
  judge?: AnswerChecker;
  /** What is plainly amiss in a draft of these sections. */
  flaw?(text: string, parts: number[]): Phrase | undefined;
}

/** A search's `steps` are its stages in order. A graph's one step is its draft of the `parts`. */
export type StagedState = FreeState & { parts?: number[] };

export function sectionsOf(work: StagedWork): TaskStage[] {
  return work.sections ?? work.stages;
}
