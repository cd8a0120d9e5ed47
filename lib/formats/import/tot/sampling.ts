import { z } from 'zod';
import { counted, say, validate, type RunLog } from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import { UNKNOWN } from '@/lib/formats/unknown';
import { checkThoughts, eachRun } from '../each-run';
import type { Importer } from '../importer';
import { ImportedLog } from '../imported-log';
import { warnOfDisputes, withReward } from './disputes';
import { chainReader, wholeReply } from './chains';
import { openGame24, rootOf } from './game24-lines';
import { guessHand } from './guess-hand';
import { findingRuns, rewardsOf, settingsIn, surveyedRuns, type LoggedRun } from './runs';

function isSampling(fields: Record<string, unknown>): boolean {
  const hasResults = 'idx' in fields || 'infos' in fields || 'usage_so_far' in fields;
  return Array.isArray(fields.ys) && hasResults;
}

/** The baselines of the Tree of Thoughts reference code: many whole replies, and no search. */
export const sampling: Importer = {
  id: 'tot-sampling',
  expects: say('a sampling log of {idx, ys, infos}', '由 {idx, ys, infos} 组成的采样日志'),
  listsRuns: true,
  ...findingRuns(isSampling),

  read(file) {
    const { model } = settingsIn(file.name);
    const logs = eachRun(file, surveyedRuns(file, isSampling), (run) => record(run, model));
    return warnOfDisputes(file, logs);
  },
};

const GUESSED = say(
  'The log does not record the puzzle. It was inferred from the numbers that most replies use.',
  '日志没有记录题目，题目是根据多数回复所用的数字推断的。',
);

function record(run: LoggedRun, model: string): RunLog {
  if (Array.isArray(run.fields.ys)) checkThoughts(run.fields.ys.length + 1);
  const replies = validate(z.array(z.string()), run.fields.ys, 'ys');
  const given = asText(run.fields.x ?? run.fields.input);
  const problem = openGame24(given || (guessHand(replies) ?? ''));
  const log = new ImportedLog({
    spec: {
      task: problem ? 'game24' : UNKNOWN,
      strategy: 'self-consistency',
      options: { samples: replies.length, checks: false },
      model,
    },
    root: problem ? rootOf(problem) : { text: given || `idx ${run.label}` },
    source: { format: sampling.id, ...run.source, notes: problem && !given ? [GUESSED] : [] },
  });

  const total = replies.length;
  const why = say(
    `The model wrote ${counted(total, 'reply', 'replies')}, each by itself.`,
    `模型独立写出了 ${total} 条回复。`,
  );
  log.step('sample', why, 0);
  const rewards = rewardsOf(run.fields);
  const read = problem ? chainReader(problem) : wholeReply;
  const ends = replies.map((reply, index) => {
    const { drafts, ignored } = read(reply);
    const last = drafts.length - 1;
    drafts[last] = withReward(drafts[last], rewards[index]);
    const linked = drafts.map((draft, i) => ({ ...draft, parents: [i && log.nextId + i - 1] }));
    return log.tree.thoughts[log.expand(0, linked, ignored)[last]];
  });

  const right = ends.filter(({ final }) => final?.right);
  const tally = say(
    `${right.length} of ${counted(total, 'reply', 'replies')} passed an exact check. The log does not choose among them.`,
    `${total} 条回复中有 ${right.length} 条通过了精确核对。日志没有在其中做出选择。`,
  );
  const [first] = right;
  if (!problem) log.end({ outcome: 'answered', why: UNCHECKED });
  else if (!first) log.end({ outcome: 'exhausted', why: tally });
  else log.end({ outcome: 'solved', node: first.id, answer: first.final?.answer, why: tally });
  return log.finish();
}

const UNCHECKED = say(
  'The log does not choose among the replies, and nothing here can check them.',
  '日志没有在这些回复中做出选择，此处也无法核对。',
);
