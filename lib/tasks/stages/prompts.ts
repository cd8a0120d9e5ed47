import { inLanguage, say, type Phrase } from '@/lib/core';
import { sectionsOf } from './work';
import type { PromptName, TaskStage, StagedState, StagedWork } from './work';

export const USUAL_PROMPTS: Record<PromptName, Phrase> = {
  propose: say(
    '{{problem}}\n\nWork so far:\n{{state}}\n\nYour part: {{stage}}. {{instruction}}\nReply with this part alone, without a greeting or remarks.',
    '{{problem}}\n\n已完成的部分：\n{{state}}\n\n你要完成：{{stage}}。{{instruction}}\n只回复这一部分，不要寒暄或附加说明。',
  ),
  evaluate: say(
    '{{problem}}\n\nWork so far:\n{{state}}\n\nJudge the latest part ({{lastStage}}). Is it correct, does it fit what came before, and does it lead to a good result? What is not written yet is no fault.\n{{format}}',
    '{{problem}}\n\n已完成的部分：\n{{state}}\n\n请评判最新的部分（{{lastStage}}）：是否正确，是否与前文一致，能否导向好的结果？尚未写到的内容不算缺点。\n{{format}}',
  ),
  merge: say(
    '{{problem}}\n\nThese drafts were written separately:\n\n{{inputs}}\n\nJoin them into one text that covers: {{stage}}. Keep what is best in each, settle their contradictions, and drop repetition. {{instruction}}\nReply with the joined text alone.',
    '{{problem}}\n\n下面的草稿是分别写成的：\n\n{{inputs}}\n\n请把它们合成一份，涵盖：{{stage}}。保留各自的长处，消除矛盾和重复。{{instruction}}\n只回复合并后的内容。',
  ),
  refine: say(
    '{{problem}}\n\nA draft of: {{stage}}\n\n{{state}}\n\nFind its weakest points and its mistakes, and mend them. Keep what already works. {{instruction}}\nReply with the whole improved text alone.',
    '{{problem}}\n\n下面是一份草稿，内容为：{{stage}}\n\n{{state}}\n\n请找出其中的错误和最薄弱之处并加以修改，写得好的地方保持不变。{{instruction}}\n只回复修改后的全文。',
  ),
};

const NEXT_STEP = say('the next step', '下一步');
const LAST_STEP = say('the last step', '最后一步');
const WHOLE = say('the whole problem', '整个问题');
const NOTHING = say('nothing yet', '暂无');
const ONE_STEP = say(
  'Make one deduction or decision. If nothing is left to do, write "Answer:" and the answer.',
  '只做一次推理或决定。如果已经完成，就写“答案：”和答案。',
);
const SHORT_ANSWER = say(
  'End with a line that has "Answer:" and the answer alone.',
  '最后一行写“答案：”，后面只写答案。',
);

/** The stages that a state is about to do, and those that it did last. */
function stagesAt(
  work: StagedWork,
  { steps, parts }: StagedState,
): Record<'next' | 'last', TaskStage[]> {
  if (parts) {
    const covered = parts.map((part) => sectionsOf(work)[part]);
    return { next: covered, last: covered };
  }
  const at = steps.length;
  return { next: work.stages.slice(at, at + 1), last: work.stages.slice(Math.max(0, at - 1), at) };
}

/** A stage's own prompt for work on that stage alone, else the task's, else the usual one. */
export function templateAt(work: StagedWork, name: PromptName, state: StagedState): string {
  const stages = stagesAt(work, state)[name === 'evaluate' ? 'last' : 'next'];
  const stage = stages.length === 1 ? stages[0] : undefined;
  const own = [stage?.prompts?.[name], work.prompts?.[name]].find((it) => it?.trim());
  return own ?? inLanguage(USUAL_PROMPTS[name], work.language);
}

export function variablesAt(work: StagedWork, state: StagedState): Record<string, string> {
  const text = (phrase: Phrase): string => inLanguage(phrase, work.language);
  const names = (stages: TaskStage[], otherwise: Phrase): string =>
    stages.map(({ name }) => name).join(text(say(', ', '、'))) || text(otherwise);
  const { next, last } = stagesAt(work, state);
  const isFree = work.stages.length === 0 && !state.parts;
  const concludes = state.parts
    ? next.length === sectionsOf(work).length
    : state.steps.length === work.stages.length - 1;
  const instructions = [
    ...next.map(({ instruction }) => instruction),
    isFree && text(ONE_STEP),
    concludes && work.answer === 'short' && text(SHORT_ANSWER),
  ];
  return {
    stage: names(next, isFree ? NEXT_STEP : WHOLE),
    instruction: instructions.filter(Boolean).join(' '),
    lastStage: names(last, state.parts ? WHOLE : isFree ? LAST_STEP : NOTHING),
  };
}
