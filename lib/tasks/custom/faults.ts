import { isInputError, say, type Phrase } from '@/lib/core';
import { checkTemplate } from '@/lib/reasoning';
import { PROMPT_NAMES, type PromptName, type Prompts } from '../stages';
import { phrasesOf } from './checker';
import type { Checker, Definition } from './definition';

/** What is wrong with the field at `place`, such as "stages.1.name". */
export interface FieldFault {
  place: string;
  why: Phrase;
}

export const VARIABLES: Record<PromptName, string[]> = {
  propose: ['problem', 'state', 'stage', 'instruction'],
  evaluate: ['problem', 'state', 'step', 'lastStage', 'format'],
  merge: ['problem', 'inputs', 'stage', 'instruction'],
  refine: ['problem', 'state', 'stage', 'instruction'],
};

/** Without one of these, the model would never see the work that the prompt is about. */
const NEEDED: Record<PromptName, string[]> = {
  propose: [],
  evaluate: ['state', 'step'],
  merge: ['inputs'],
  refine: ['state'],
};

export function faultsIn({ problem, stages = [], prompts, checker }: Definition): FieldFault[] {
  return [
    ...required('problem', problem, say('describe the problem.', '请描述题目。')),
    ...stages.flatMap((stage, i) => [
      ...required(
        `stages.${i}.name`,
        stage.name,
        say('give the stage a name.', '请给阶段起个名字。'),
      ),
      ...promptFaults(`stages.${i}.prompts`, stage.prompts),
    ]),
    ...promptFaults('prompts', prompts),
    ...(checker ? checkerFaults(checker) : []),
  ];
}

function required(place: string, text: string, why: Phrase): FieldFault[] {
  return text.trim() === '' ? [{ place, why }] : [];
}

function checkerFaults(checker: Checker): FieldFault[] {
  if (checker.kind === 'contains-all') {
    const why = say('give at least one phrase.', '请至少给出一个词语。');
    return required('checker.phrases', phrasesOf(checker).join(), why);
  }
  const why = say('give the expected answer.', '请给出预期的答案。');
  const faults = required('checker.answer', String(checker.answer ?? ''), why);
  if (checker.kind === 'number' && (checker.tolerance ?? 0) < 0) {
    faults.push({ place: 'checker.tolerance', why: say('it cannot be negative.', '不能为负数。') });
  }
  return faults;
}

function promptFaults(place: string, prompts: Prompts = {}): FieldFault[] {
  return PROMPT_NAMES.flatMap((name) => {
    const why = prompts[name]?.trim() ? templateFault(name, prompts[name]) : undefined;
    return why ? [{ place: `${place}.${name}`, why }] : [];
  });
}

function templateFault(name: PromptName, template: string): Phrase | undefined {
  try {
    checkTemplate(template, VARIABLES[name], '');
  } catch (error) {
    if (!isInputError(error)) throw error;
    return say(error.phrase.en.replace(/^: /, ''), error.phrase.zh?.replace(/^：/, '') ?? '');
  }
  const unclosed = /\{\{ ?([a-z]{1,40})\b(?! *\}\})/i.exec(template)?.[1];
  if (unclosed) {
    return say(`{{${unclosed} is not closed by }}.`, `{{${unclosed} 后面缺少 }}。`);
  }
  const needed = NEEDED[name];
  const uses = (variable: string): boolean =>
    new RegExp(`\\{\\{\\s*${variable}\\s*\\}\\}`).test(template);
  if (needed.length === 0 || needed.some(uses)) return undefined;
  return say(
    `it must use {{${needed[0]}}}, or the model would not see the work.`,
    `必须用到 {{${needed[0]}}}，否则模型看不到要处理的内容。`,
  );
}
