import { z } from 'zod';
import { draftAt, finalOf, InputError, joinPhrases, say } from '@/lib/core';
import type { Context, Decomposition, Draft, Json, Performer, Problem } from '@/lib/core';
import type { OwnPrompt, Thought, ThoughtKind, Transformation, Tree } from '@/lib/core';
import { promptFor, replyBody, type Worded } from '@/lib/reasoning';
import { isDraft } from './lanes';
import { MOST_OPERATIONS } from './plan';

const TEMPERATURE = 0.7;
const KINDS: Record<Transformation, ThoughtKind> = {
  generate: 'step',
  aggregate: 'merge',
  refine: 'refine',
};

const splitArgs = z.object({ op: z.int(), parts: z.int().nullable() });
const jobArgs = z.object({ op: z.int(), inputs: z.array(z.int()), samples: z.int() });

export function graphOf({ graph }: Problem): Decomposition {
  if (graph) return graph;
  throw new InputError(
    say(
      'strategy: this task does not say how to split and merge, so got cannot run on it.',
      'strategy：这个任务没有说明如何拆分与合并，无法使用 got。',
    ),
  );
}

/** The proposer's prompt, where a spec gives one, takes the place of the task's for `generate`. */
export function generatePrompt(problem: Problem): OwnPrompt {
  const { template, variables } = graphOf(problem).prompt('generate', [problem.start]);
  return { template: { en: template }, variables: Object.keys(variables) };
}

/** The message that asks for a transformation of these thoughts. */
function transformationPrompt(
  setting: Pick<Context, 'tree' | 'spec' | 'problem'>,
  transformation: Transformation,
  inputs: Thought[],
): Worded['asked'] {
  const { spec, problem } = setting;
  const { template, variables } = graphOf(problem).prompt(transformation, statesOf(inputs));
  const own = transformation === 'generate' ? spec.proposer.prompt : undefined;
  return promptFor(setting, inputs[0], { name: transformation, usual: template, own, variables })
    .asked;
}

const split: Performer = async ({ problem }, action) => {
  const { op, parts } = splitArgs.parse(action.args);
  const drafts = graphOf(problem)
    .split(parts ?? undefined)
    .map(({ state, ...shown }, part) => ({
      ...draftAt(problem, state, false),
      ...shown,
      meta: { op, part },
    }));
  return { type: 'expand', drafts };
};

function transform(transformation: Transformation): Performer {
  return async (context, action) => {
    const { problem, tree } = context;
    const { op, inputs: parents, samples } = jobArgs.parse(action.args);
    const inputs = parents.map((id) => tree.thoughts[id]);
    const { rehearse } = graphOf(problem);
    const attempt = action.do === 'expand' ? action.round : 0;
    const answers = await context.ask({
      role: 'proposer',
      ...transformationPrompt(context, transformation, inputs),
      temperature: TEMPERATURE,
      samples,
      // A loop may ask the very same question again, and must not get the journal's old answers.
      round: op + attempt * 2 * MOST_OPERATIONS,
      rehearse: rehearse && ((stage) => rehearse(transformation, statesOf(inputs), stage)),
    });
    const drafts = answers.map(({ text, flag, origin }): Draft => {
      const body = replyBody(text);
      const draft = readDraft(problem, KINDS[transformation], inputs, body.text);
      const remarks = [flag, draft.remark].filter((it) => it !== undefined);
      const remark = remarks.length > 0 ? joinPhrases(...remarks) : undefined;
      return { ...draft, remark, parents, origin: { ...origin, span: body.span }, meta: { op } };
    });
    return { type: 'expand', drafts };
  };
}

export const GOT_PERFORMERS = {
  split,
  generate: transform('generate'),
  aggregate: transform('aggregate'),
  refine: transform('refine'),
};

/** Under a part, a person's thought is a draft of it; under a draft, a better version of that. */
export function readAddedDraft(_: Tree, problem: Problem, parent: Thought, text: string): Draft {
  return readDraft(problem, isDraft(parent) ? 'refine' : 'step', [parent], text);
}

/** A wrong result gets no ruling: the plan may still mend it, and only scores choose among results. */
function readDraft(problem: Problem, kind: ThoughtKind, inputs: Thought[], reply: string): Draft {
  const result = graphOf(problem).read(statesOf(inputs), reply);
  if (!result.legal) return { kind, text: reply, ruling: 'illegal', remark: result.why };
  const { state, text, headline, flaw } = result;
  const draft = { ...draftAt(problem, state, false), kind, text, headline, remark: flaw };
  const standing = problem.standing(state);
  if (standing.is !== 'final') return draft;
  return { ...draft, final: finalOf(standing), remark: standing.why ?? flaw };
}

function statesOf(thoughts: Thought[]): Json[] {
  return thoughts.map(({ state }) => state ?? null);
}
