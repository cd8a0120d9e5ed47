import { say, type Draft, type Phrase, type RunLog } from '@/lib/core';
import type { ImportFile } from '../importer';

/** Adds the log's own reward to a thought that ends a path, and says if the check disagrees. */
export function withReward(draft: Draft, reward: number | undefined): Draft {
  if (reward === undefined) return draft;
  const right = draft.final?.right === true;
  const facts = [{ label: say('Reward in the log', '日志中的奖励'), value: String(reward) }];
  const rewarded = { ...draft, facts, meta: { ...draft.meta, reward } };
  if (draft.final?.right === null || right === reward > 0) return rewarded;
  const { en, zh = en } = draft.remark ?? { en: '' };
  const remark = right
    ? say('The log gave this no reward, but it is right.', '日志没有给它奖励，但它是对的。')
    : say(
        `The log rewarded this, but it is not a right answer. ${en}`.trim(),
        `日志给了它奖励，但它不是正确答案。${zh}`,
      );
  return { ...rewarded, remark, meta: { ...rewarded.meta, disputed: true } };
}

/** Notes on each run, and on the file, where the log's rewards disagree with the check. */
export function* warnOfDisputes(
  file: ImportFile,
  logs: Iterable<RunLog>,
  noteOf = disputeNote,
): Generator<RunLog> {
  let total = 0;
  for (const log of logs) {
    const { events } = log;
    const born = events.flatMap((event) => (event.type === 'expand' ? event.thoughts : []));
    const disputed = born.filter(({ meta }) => meta?.disputed).length;
    const source = events[0].type === 'config' ? events[0].source : undefined;
    if (source && disputed > 0) source.notes = [...(source.notes ?? []), noteOf(disputed)];
    total += disputed;
    yield log;
  }
  if (total > 0) file.warn(noteOf(total));
}

function disputeNote(disputed: number): Phrase {
  return say(
    `The log's own reward disagrees with an exact check on ${disputed} of its answers. The check is what counts here.`,
    `日志自带的奖励有 ${disputed} 处与精确核对不一致。此处以核对结果为准。`,
  );
}
