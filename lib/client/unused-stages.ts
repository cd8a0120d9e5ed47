import { isInputError, say, type Phrase, type Strategy } from '@/lib/core';
import { readDefinition, type Definition } from '@/lib/tasks/custom/definition';

const WITHOUT_STAGES = ['direct', 'react', 'sequential', 'thinking'];

const NO_STAGES = say(
  'This strategy does not use your task’s stages: the model is given the problem alone.',
  '这个策略不使用你的任务中的阶段：模型只会收到题目本身。',
);
const NAMES_ONLY = say(
  'This strategy gives the model only the names of your stages, without their instructions or prompts.',
  '这个策略只把各阶段的名称告诉模型，不包括阶段的要求和提示词。',
);
const NO_PROMPTS = say(
  'This strategy has prompts of its own, and does not use your task’s.',
  '这个策略有自己的提示词，不使用你的任务中的提示词。',
);

/** Says what a person wrote into their own task that a strategy will not send. */
export function unusedStages(
  { task, input }: { task: string; input: string },
  { id, searches }: Pick<Strategy, 'id' | 'searches'>,
): Phrase | undefined {
  if (task !== 'custom' || searches || id === 'got') return undefined;
  const { stages = [], prompts } = definitionIn(input);
  if (stages.length > 0 && WITHOUT_STAGES.includes(id)) return NO_STAGES;
  if (stages.some((stage) => stage.instruction || stage.prompts)) return NAMES_ONLY;
  return prompts && NO_PROMPTS;
}

function definitionIn(input: string): Partial<Definition> {
  try {
    return readDefinition(input);
  } catch (error) {
    if (isInputError(error)) return {};
    throw error;
  }
}
