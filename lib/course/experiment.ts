import type { Language } from '@/lib/core';
import { wordsInLanguage, type LessonExperiment } from './lesson';
import type { TrialPlan } from './trials';

export function planOf({ arms, inputs, seeds }: LessonExperiment, language: Language): TrialPlan {
  return {
    arms: arms.map(({ run }) => ({ ...run, language })),
    inputs: inputs.map((input) => wordsInLanguage(input, language)),
    seeds: Array.from({ length: seeds }, (_, index) => index + 1),
  };
}
