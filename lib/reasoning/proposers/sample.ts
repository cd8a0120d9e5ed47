import { z } from 'zod';
import {
  checking,
  draftStep,
  field,
  inLanguage,
  say,
  type Draft,
  type Problem,
  type Proposer,
} from '@/lib/core';
import { rehearseStep } from '../practice/steps';
import { stateOf } from '../prompts/variables';
import { replyBody, type Excerpt } from '../replies/lines';
import { readSteps } from '../replies/steps';
import { samplesOption } from '../samples-option';
import {
  needsAnswer,
  NOTHING_TO_TRY,
  proposeAnswer,
  shortcomings,
  stepsQuestion,
  triedKeys,
  verifyProposerPrompt,
} from './request';

const options = z.strictObject({
  samples: samplesOption(
    5,
    field(say('Samples', '采样数'), say('Each gives one step.', '每个样本给出一步。')),
  ),
});

export const sample: Proposer<z.infer<typeof options>> = {
  id: 'sample',
  title: say('Sample', '采样'),
  summary: say('Independent replies give one step each.', '多个独立的回复各给出一步。'),
  options,
  verify: verifyProposerPrompt('sample'),

  async propose(context, action, { samples }) {
    if (needsAnswer(context, action)) return proposeAnswer(context, action);
    const { problem, tree, spec } = context;
    const state = stateOf(context, tree.thoughts[action.node]);
    const replies = await context.ask({
      ...stepsQuestion(context, action, 'sample'),
      samples,
      rehearse: (stage) =>
        rehearseStep(stage, problem, state, triedKeys(context, action)) ??
        inLanguage(NOTHING_TO_TRY, spec.language),
    });
    const readings = replies.map(({ text }) => firstStep(problem, text));
    const drafts = await checking(context, () =>
      readings.flatMap(({ step }, i): Draft[] => {
        if (!step) return [];
        const origin = { ...replies[i].origin, span: step.span };
        const draft = draftStep(problem, state, step.text, context.options.checks);
        // A step that runs to the end of a cut reply is cut too.
        const flag = replies[i].text.trimEnd().endsWith(step.text) ? replies[i].flag : undefined;
        return [{ ...draft, remark: draft.remark ?? flag, origin }];
      }),
    );
    const ignored = readings.flatMap((reading) => reading.ignored);
    return { drafts, ignored, why: shortcomings(replies, drafts.length) };
  },
};

/** A model that runs on past the step it was asked for has its later steps ignored. */
function firstStep(problem: Problem, reply: string): { step?: Excerpt; ignored: string[] } {
  if (problem.longSteps) {
    const step = replyBody(reply);
    return { step: step.text ? step : undefined, ignored: [] };
  }
  const { steps, ignored } = readSteps(reply, (line) => problem.isStep(line));
  return { step: steps[0], ignored: [...ignored, ...steps.slice(1).map(({ text }) => text)] };
}
