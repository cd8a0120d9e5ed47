import { clip, HUMAN_MODEL, InputError, PRACTICE_MODEL, say, type ModelSource } from '@/lib/core';
import { humanModel } from './human';
import { practiceModel } from './practice';

export { humanModel };

/** The models that need no server, and so also run in a browser. */
export const builtInModels: ModelSource = (name, { spec, task }) => {
  if (name === PRACTICE_MODEL) return practiceModel(spec, task);
  if (name === HUMAN_MODEL) return humanModel;
  const given = clip(name, 60);
  throw new InputError(
    say(
      `"${given}" is unknown. Use practice, human, or PROVIDER/NAME such as openai/gpt-4o-mini.`,
      `没有模型“${given}”。请使用 practice、human，或 PROVIDER/NAME（如 openai/gpt-4o-mini）。`,
    ),
  );
};
