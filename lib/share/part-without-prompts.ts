import { LEFT_OUT } from '@/lib/core';
import {
  roleWithoutPrompt,
  taskFileWithoutPrompts,
  withoutReason,
} from '@/lib/formats/export/without-prompts';
import { custom } from '@/lib/tasks/custom';
import type { Part, PartOf } from './parts';

type Judged = PartOf<'scores'>['scores']['steps'];

/** A part with its scores, counts and results, but none of what a model was sent or wrote. */
export function partWithoutPrompts(part: Part, task: string | undefined): Part {
  switch (part.type) {
    case 'rows': {
      const inputOf = task === custom.id ? taskFileWithoutPrompts : (input: string) => input;
      // The sheet's own columns may hold anything.
      return { type: 'rows', rows: part.rows.map((it) => ({ ...it, input: inputOf(it.input) })) };
    }
    case 'experiment':
      return { ...part, job: { ...part.job, evaluator: roleWithoutPrompt(part.job.evaluator) } };
    case 'grading': {
      const given = part.job.judge;
      const judge = given && { ...given, evaluator: roleWithoutPrompt(given.evaluator) };
      return { ...part, job: { ...part.job, judge } };
    }
    case 'scores': {
      const { solutions, ...asked } = part.scores;
      const bare = Object.entries(asked).map(([name, it]) => [name, it && withoutReplies(it)]);
      return { ...part, scores: { ...Object.fromEntries(bare), solutions } };
    }
    case 'rollout-set': {
      const rollouts = part.set.rollouts.map(({ answer, right, why }) => ({
        ...{ answer, right, why },
        text: LEFT_OUT,
      }));
      return { ...part, set: { ...part.set, prompt: LEFT_OUT, rollouts } };
    }
    case 'reading': {
      const { result } = part.job;
      if (!result) return part;
      const unreadable = result.unreadable.map(({ why }) => ({ why, reply: LEFT_OUT }));
      return { ...part, job: { ...part.job, result: { ...result, unreadable } } };
    }
    case 'rollouts':
    case 'sweep':
      return part;
  }
}

function withoutReplies(judged: Judged): Judged {
  const bare = Object.entries(judged).map(([node, { reply, ...it }]) => [node, withoutReason(it)]);
  return Object.fromEntries(bare);
}
