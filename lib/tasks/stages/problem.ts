import {
  clip,
  inLanguage,
  say,
  stateWith,
  stepCount,
  stepListOf,
  withStep,
  type Advance,
  type Problem,
} from '@/lib/core';
import { freeSteps, judgeAgainst, type AnswerChecker } from '../free-steps';
import { EMPTY_REPLY, shortAnswerIn } from './answers';
import { stagedGraph } from './graph';
import { templateAt, variablesAt } from './prompts';
import { sectionsOf, type StagedState, type StagedWork } from './work';

const NOTHING_YET = say('(nothing yet)', '（暂无）');
const LONG_ANSWER = say('the complete result, written out in full', '完整的结果，全部写出');

export function stagedProblem(work: StagedWork): Problem<StagedState> {
  const { title, statement, language, stages, judge: checker = judgeAgainst() } = work;
  const judge: AnswerChecker = (answer, setting) => checker(withoutHeadings(work, answer), setting);
  const free: Problem<StagedState> = freeSteps({ title, statement, language, judge });
  const general: Problem<StagedState> = {
    ...free,
    answerFormat: work.answer === 'short' ? free.answerFormat : inLanguage(LONG_ANSWER, language),
    // Two passages that open or close alike are still two votes.
    ...(work.answer !== 'short' && {
      check: async (text) => ({ ...(await free.check(text)), meaning: text }),
      sameAnswer: () => false,
    }),
    promptsAt: (state) => ({
      sample: templateAt(work, 'propose', state),
      judge: templateAt(work, 'evaluate', state),
      confidence: templateAt(work, 'evaluate', state),
    }),
    variables: (state) => variablesAt(work, state),
    key: (state) => `${state.parts ?? ''}${free.key(state)}`,
    show(state) {
      if (state.steps.length === 0 && state.answer === undefined) {
        return inLanguage(NOTHING_YET, language);
      }
      if (state.parts) return state.steps[0];
      return stages.length > 0 && state.steps.length > 0
        ? underHeadings(work, state.steps)
        : free.show(state);
    },
    picture(state) {
      const [{ parts }, done] = [state, stepCount(state)];
      const all = parts ? sectionsOf(work) : stages;
      const passed = all.map((_, i) => (parts ? parts.includes(i) : i < done));
      return all.length > 1 && done > 0 ? { kind: 'checks', passed, stages: true } : undefined;
    },
    graph: stagedGraph(work),
  };
  if (stages.length === 0) return general;

  const names = stages.map(({ name }) => name).join(' → ');
  const stepFormat = say(
    `One step does one stage, on one line, and the stages come in this order: ${names}.`,
    `每一步完成一个阶段，写成一行。阶段的顺序是：${names}。`,
  );
  return {
    ...general,
    stepFormat: inLanguage(stepFormat, language),
    longSteps: true,
    maxDepth: stages.length,
    advance: (state, step) =>
      state.answer === undefined ? doStage(work, state, step.trim()) : free.advance(state, step),
  };
}

function doStage(work: StagedWork, state: StagedState, text: string): Advance<StagedState> {
  if (text === '') return { legal: false, why: EMPTY_REPLY };
  const list = withStep(stepListOf(state), text);
  const steps = [...state.steps, text];
  const { name } = work.stages[steps.length - 1];
  const headline = clip(text.startsWith(name) ? text : `${name} · ${text}`, 200);
  if (steps.length < work.stages.length)
    return { legal: true, state: stateWith(list), text, headline };
  const answer = {
    all: underHeadings(work, steps),
    last: text,
    short: shortAnswerIn(text),
  }[work.answer];
  return { legal: true, state: stateWith(list, { answer }), text, headline };
}

function underHeadings({ stages }: StagedWork, steps: string[]): string {
  return steps.map((step, i) => `## ${stages[i].name}\n${step}`).join('\n\n');
}

/** The headings are ours, so a checker reads only what was written under them. */
function withoutHeadings({ stages }: StagedWork, text: string): string {
  const headings = new Set(stages.map(({ name }) => `## ${name}`.trim()));
  return text
    .split('\n')
    .filter((line) => !headings.has(line.trim()))
    .join('\n');
}
