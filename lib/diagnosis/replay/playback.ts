import {
  draftStep,
  say,
  type CallRecord,
  type Catalogue,
  type Context,
  type Evaluator,
  type Json,
  type Judgement,
  type Message,
  type Model,
  type Proposer,
  type Role,
  type Sample,
} from '@/lib/core';
import { meanScore, answerPoolKey, pooledSteps, type RecordedAnswers } from './recorded-answers';

export const RECORDED_MODEL = 'recorded';

/** What one replayed run may draw on. */
export interface RecordedReplies {
  pool: RecordedAnswers;
  /** A run of our own gets its own answers first, so the same settings give the same search. */
  own: RecordedAnswers;
  /** Its journal, for questions that are about no state, such as a whole chain of thought. */
  calls: CallRecord[];
}

const UNRECORDED = say('Nothing was recorded for this.', '这一项没有记录。');

/**
 * Stands in for the model, the proposers and the evaluators of one run. Each look-up still goes
 * through the runner as a request, so it is counted, and reused, just as a live one would be.
 */
export class Playback {
  unrecorded = 0;
  /** The samples not yet given out, by prompt. */
  private readonly queues = new Map<string, Sample[]>();

  constructor(private readonly replies: RecordedReplies) {
    for (const { prompt, samples } of replies.calls) {
      const asked = JSON.stringify(prompt.messages);
      this.queues.set(asked, (this.queues.get(asked) ?? []).concat(samples));
    }
  }

  readonly model: Model = {
    complete: async ({ messages, cue, samples: wanted }) => {
      // A journal from version 0.1 holds a question in the words of its cue.
      const queue =
        this.queues.get(JSON.stringify(messages)) ?? this.queues.get(JSON.stringify(cue));
      const found = queue?.splice(0, wanted) ?? [];
      if (found.length === 0) this.unrecorded += 1;
      const blanks = Array.from({ length: wanted }, () => ({ text: '', flag: UNRECORDED }));
      return { samples: found.length > 0 ? found : blanks, inputTokens: null, outputTokens: null };
    },
  };

  /** The ids stay as they are, so a fork of the replayed run goes on with the real methods. */
  catalogue(real: Catalogue): Catalogue {
    return {
      ...real,
      proposers: real.proposers.map((it) => this.proposer(it)),
      evaluators: real.evaluators.map((it) => (needsRecording(it) ? this.evaluator(it) : it)),
    };
  }

  private proposer(real: Proposer): Proposer {
    const propose: Proposer['propose'] = async (context, { node, round }) => {
      const { tree, problem, options } = context;
      const { state = problem.start } = tree.thoughts[node];
      const place = answerPoolKey(tree, problem, state);
      const pooled = round === 0 ? pooledSteps(this.replies.pool, place) : undefined;
      const steps = this.replies.own.get(place)?.replies[round] ?? pooled;
      await this.count(context, 'proposer', state, round, steps?.join('\n'));
      if (!steps) return { drafts: [], why: UNRECORDED };
      const drafts = steps.map((text) => draftStep(problem, state, text, options.checks));
      // Pooled replies write one move in many ways.
      const seen = new Set<string | undefined>();
      return { drafts: drafts.filter(({ key }) => !seen.has(key) && seen.add(key)) };
    };
    return { ...real, verify: undefined, propose };
  }

  private evaluator(real: Evaluator): Evaluator {
    const judgeOne = async (context: Context, state: Json): Promise<Judgement> => {
      const place = answerPoolKey(context.tree, context.problem, state);
      const score = this.replies.own.get(place)?.scores[0] ?? meanScore(this.replies.pool, place);
      await this.count(context, 'evaluator', state, 0, score?.toString());
      const why = score === undefined ? UNRECORDED : say('The recorded score.', '记录中的分数。');
      return { evaluator: real.id, score: score ?? null, why };
    };
    const judge: Evaluator['judge'] = (context, { thoughts }) =>
      Promise.all(thoughts.map(({ state }) => judgeOne(context, state ?? context.problem.start)));
    return { ...real, verify: undefined, grouping: undefined, judge };
  }

  /** Makes the request that a look-up stands for, with what was found as its reply. */
  private async count(
    { ask, problem }: Context,
    role: Role,
    state: Json,
    round: number,
    reply: string | undefined,
  ): Promise<void> {
    const what = role === 'proposer' ? `steps (reply ${round + 1}) from` : 'score of';
    const content = `Replay: the recorded ${what} ${problem.show(state)}`;
    const messages: Message[] = [{ role: 'user', content }];
    if (reply !== undefined) this.queues.set(JSON.stringify(messages), [{ text: reply }]);
    await ask({ role, messages });
  }
}

/** `none`, `rule` and `oracle` work their scores out; every other evaluator asks someone. */
export function needsRecording({ id, asksModel }: Evaluator): boolean {
  return asksModel || id === 'human' || id === 'http';
}
