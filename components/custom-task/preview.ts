import { inLanguage, say, type Language, type Model, type SpecInput } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { wantsShortAnswer } from '@/lib/tasks/custom/checker';
import { writeDefinition, type Definition } from '@/lib/tasks/custom/definition';
import type { PromptName } from '@/lib/tasks/stages';

export interface PromptChoice {
  name: PromptName;
  /** The stage that the prompt is for; unset for the whole task's. */
  stage?: number;
  template: string;
}

/**
 * The message that a run would send. It comes from a real run in memory, on a model that answers
 * with placeholders, so the preview cannot drift from the engine.
 */
export async function previewPrompt(
  task: Definition,
  choice: PromptChoice,
  language: Language,
): Promise<string> {
  const input = writeDefinition(standIn(task, choice, language));
  const sent: Record<string, string[]> = { proposer: [], evaluator: [] };
  const model: Model = {
    async complete({ role, messages, samples }) {
      const count = sent[role].push(messages.map(({ content }) => content).join('\n\n'));
      const placeholder = say(`‹the model’s reply ${count}›`, `‹模型的回复 ${count}›`);
      const text = role === 'evaluator' ? 'Score: 90' : inLanguage(placeholder, language);
      return { samples: Array(samples).fill({ text }), inputTokens: 0, outputTokens: 0 };
    },
  };
  const workspace = new Workspace({ models: () => model });
  const { spec, at } = runFor(choice, task.stages?.length ?? 0);
  await workspace.run({ ...spec, task: 'custom', input, language, concurrency: 1 });
  await workspace.close();
  return sent[choice.name === 'evaluate' ? 'evaluator' : 'proposer'].at(at) ?? '';
}

/** The shortest run that asks the question, and which of the role's questions it is. */
function runFor(
  { name, stage }: PromptChoice,
  stages: number,
): { spec: Partial<SpecInput>; at: number } {
  if (name === 'propose' || name === 'evaluate') {
    const at = stage ?? 0;
    const options = { checks: false, maxDepth: at + 2 };
    return { spec: { strategy: 'greedy', proposer: { samples: 1 }, options }, at };
  }
  const drafting =
    stages > 1 ? [{ op: 'split' }, { op: 'generate' }] : [{ op: 'generate', samples: 2 }];
  const refinesStage = stage !== undefined && stages > 1;
  const refining = name === 'refine' ? [{ op: 'refine' }] : [];
  const plan = refinesStage
    ? [...drafting, ...refining, { op: 'aggregate' }]
    : [...drafting, { op: 'aggregate' }, ...refining];
  return { spec: { strategy: 'got', options: { plan } }, at: refinesStage ? stages + stage : -1 };
}

/** The task with this one prompt, and with whatever else is unfinished filled in. */
function standIn(
  task: Definition,
  { name, template }: PromptChoice,
  language: Language,
): Definition {
  const { version, checker } = task;
  const or = (text: string, en: string, zh: string): string =>
    text.trim() || inLanguage(say(en, zh), language);
  return {
    version,
    problem: or(task.problem, '‹your problem›', '‹你的题目›'),
    stages: task.stages?.map((stage, i) => ({
      name: or(stage.name, `‹stage ${i + 1}›`, `‹阶段 ${i + 1}›`),
      instruction: stage.instruction,
    })),
    prompts: { [name]: template },
    // Only the kind of answer shows in a prompt, never the answer.
    checker: wantsShortAnswer(checker) ? { kind: 'number', answer: 0 } : undefined,
  };
}
