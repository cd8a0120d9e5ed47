import { clip, inLanguage, say } from '@/lib/core';
import type { Decomposition, Json, Transformation } from '@/lib/core';
import { EMPTY_REPLY, shortAnswerIn } from './answers';
import { templateAt, variablesAt } from './prompts';
import {
  sectionsOf,
  type PromptName,
  type TaskStage,
  type StagedState,
  type StagedWork,
} from './work';

const PROMPT_FOR: Record<Transformation, PromptName> = {
  generate: 'propose',
  aggregate: 'merge',
  refine: 'refine',
};

export function stagedGraph(work: StagedWork): Decomposition<StagedState> {
  const sections = sectionsOf(work);
  const everyPart = sections.map((_, i) => i);
  const covered = (inputs: StagedState[]): number[] =>
    everyPart.filter((part) => inputs.some(({ parts = everyPart }) => parts.includes(part)));
  const labelled = (input: StagedState, index: number): string => {
    const { stage } = variablesAt(work, input);
    const label = say(`Draft ${index + 1} (${stage})`, `草稿 ${index + 1}（${stage}）`);
    return `## ${inLanguage(label, work.language)}\n${input.steps[0] ?? ''}`;
  };
  return {
    plan: planFor(sections),

    split(wanted = sections.length) {
      const count = Math.max(1, Math.min(wanted, sections.length));
      const edge = (i: number): number => Math.round((i * sections.length) / count);
      return Array.from({ length: count }, (_, i) => {
        const state = { steps: [], parts: everyPart.slice(edge(i), edge(i + 1)) };
        const { stage, instruction } = variablesAt(work, state);
        return { state, text: `${stage}\n${instruction}`.trim(), headline: stage };
      });
    },

    prompt(transformation, inputs) {
      const state = { steps: [], parts: covered(inputs) };
      return {
        template: templateAt(work, PROMPT_FOR[transformation], state),
        variables: { ...variablesAt(work, state), inputs: inputs.map(labelled).join('\n\n') },
      };
    },

    read(inputs, reply) {
      const text = reply.trim();
      if (text === '') return { legal: false, why: EMPTY_REPLY };
      const parts = covered(inputs);
      const draft = { steps: [text], parts };
      const answer = work.answer === 'short' ? shortAnswerIn(text) : text;
      const isWhole = parts.length === sections.length;
      const headline = isWhole && answer !== text ? clip(`${answer} · ${text}`, 200) : undefined;
      const state = isWhole ? { ...draft, answer } : draft;
      return { legal: true, state, text, headline, flaw: work.flaw?.(text, parts) };
    },
  };
}

/** Draft the sections, merge and refine. With no sections, the best whole drafts are merged. */
function planFor(sections: TaskStage[]): Json {
  const select = (count: number): Json[] => [{ op: 'score' }, { op: 'keep-best', count }];
  const then = (op: string, samples: number, count = 1): Json[] => [
    { op, samples },
    ...select(count),
  ];
  if (sections.length < 2)
    return [...then('generate', 4, 2), ...then('aggregate', 2), ...then('refine', 2)];
  const refinesSections = sections.some(({ prompts }) => prompts?.refine?.trim());
  return [
    { op: 'split' },
    ...then('generate', 2),
    ...(refinesSections ? then('refine', 2) : []),
    ...then('aggregate', 2),
    ...then('refine', 2),
  ];
}
