import { InputError, isInputError, say, type Phrase, type RunLog } from '@/lib/core';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { checkCount, eachPart, warnOfFaults } from '../each-run';
import { titleOf, type Importer, type ImportFile } from '../importer';
import { solutions } from '../solutions';
import { listPaths } from '../solutions/rows';
import { findConversations, isListOfChats, type Conversations } from './find-conversations';
import { faultsOf, openUpToCut, within } from './json-lines';
import { isCall } from './message';
import { fieldAt, messagesIn, readRow } from './read-row';
import { recordAgent } from './record';
import { AGENT_FIELDS, namedIn } from './row-fields';

const OWN_FIELDS = AGENT_FIELDS.filter((field) => field !== 'id' && field !== 'model');

/** Chat messages as any library saves them: bare, as a request, or in rows with a reward. */
export const conversations: Importer = {
  id: 'messages',
  expects: say(
    'chat messages, bare or in rows of {messages, reward}',
    '对话消息（单独的列表，或由 {messages, reward} 组成的行）',
  ),
  listsRuns: true,
  isMappedBy: (map) => OWN_FIELDS.some((field) => [map[field] ?? []].flat().some(Boolean)),
  recognises(file) {
    if (isListOfChats(file.data)) return true;
    const found = findConversations(file);
    // Sampled solutions often carry their prompt as a chat.
    return Boolean(found.paths.messages) && (isAgents(found) || !solutions.recognises(file));
  },
  itemsAre(file, list) {
    const { rows, bare } = findConversations(file);
    return !bare && (file.data === list || rows.all[0]?.value === list[0]) ? 'runs' : undefined;
  },
  read: (file) => readConversations(file, findConversations(file)),
};

function isAgents({ rows, paths }: Conversations): boolean {
  return rows.first.some((row) => {
    try {
      const messages = messagesIn(row, paths, () => undefined);
      const replies = messages.filter(({ role }) => role === 'assistant');
      const isDialogue = replies.length > 1 && messages.at(-1)?.role !== 'user';
      return (
        isDialogue ||
        (replies.length > 0 && paths.trial) ||
        replies.some(({ parts }) => parts.some(isCall))
      );
    } catch (error) {
      if (isInputError(error)) return false;
      throw error;
    }
  });
}

export function* readConversations(
  file: ImportFile,
  found: Conversations,
  most = Infinity,
): Generator<RunLog> {
  const { rows, paths, bare } = found;
  if (!paths.messages?.length) {
    const { en, zh } = listPaths(rows.paths);
    throw new InputError(
      say(
        `map: say which field holds the messages. ${en}`,
        `map：请指明哪个字段是 messages。${zh}`,
      ),
    );
  }
  if (bare) openUpToCut(file);
  else if (file.cutOff && rows.all[0]?.value === file.data) throw new InputError(file.cutOff);
  checkCount(rows.all.length);
  if (!bare) file.found({ map: namedIn(paths), guessed: false });
  const rewards = rows.all.map(({ value }) => parseNumber(fieldAt(value, paths, 'reward')) ?? 0);
  const isUnitScale = rewards.every((reward) => Math.abs(reward) <= 1 + 1e-6);
  if (!isUnitScale && !paths.passed?.length) file.warn(OTHER_SCALE);
  const reading = { paths, isUnitScale, title: titleOf(file) };
  const skipped = faultsOf(bare ?? []);
  yield* eachPart(
    file,
    rows.all.slice(0, most),
    ({ place }) => place,
    ({ value, fault, place }) => {
      if (fault) throw new InputError(fault);
      const faults: Phrase[] = [];
      const log = recordAgent(readRow(value, reading, ({ phrase }) => faults.push(phrase)));
      for (const it of faults)
        skipped.push(within(say(`part of ${place.en}`, `${place.zh ?? place.en}的一部分`), it));
      return log;
    },
  );
  warnOfFaults(file, skipped);
}

const OTHER_SCALE = say(
  'The rewards are not on a scale from 0 to 1, so no run was taken for a pass or a failure. If a field says which, name it: --map passed=PATH.',
  '奖励不在 0 到 1 之间，因此没有把任何运行判为通过或失败。如果有字段说明了这一点，请指明：--map passed=路径。',
);
