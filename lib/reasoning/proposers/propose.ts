import { z } from 'zod';
import {
  checking,
  draftStep,
  inLanguage,
  merged,
  say,
  type Proposer,
  type Rehearsal,
} from '@/lib/core';
import { rehearseSteps } from '../practice/steps';
import { stateOf } from '../prompts/variables';
import { readSteps } from '../replies/steps';
import {
  needsAnswer,
  NOTHING_TO_TRY,
  proposeAnswer,
  shortcomings,
  stepsQuestion,
  triedKeys,
  verifyProposerPrompt,
} from './request';

export const propose: Proposer = {
  id: 'propose',
  title: say('Propose', '列举'),
  summary: say('One reply lists several next steps.', '一次回复列出多个可能的下一步。'),
  options: z.strictObject({}),
  verify: verifyProposerPrompt('propose'),

  async propose(context, action) {
    if (needsAnswer(context, action)) return proposeAnswer(context, action);
    const { problem, tree, options, spec } = context;
    const state = stateOf(context, tree.thoughts[action.node]);
    const rehearse = (stage: Rehearsal): string =>
      rehearseSteps(stage, problem, state, triedKeys(context, action)).join('\n') ||
      inLanguage(NOTHING_TO_TRY, spec.language);
    const [reply] = await context.ask(
      merged(stepsQuestion(context, action, 'propose'), { rehearse }),
    );
    const { steps, ignored } = readSteps(reply.text, (line) => problem.isStep(line));
    const drafts = await checking(context, () =>
      steps.map(({ text, span }) =>
        merged(draftStep(problem, state, text, options.checks), {
          origin: merged(reply.origin, { span }),
        }),
      ),
    );
    return { drafts, ignored, why: shortcomings([reply], drafts.length) };
  },
};
