import { clip, InputError, say, type Source, type TrialRecord } from '@/lib/core';
import { unpacked } from '@/lib/formats/lists/sheet';
import { asText } from '@/lib/formats/text/parse-json';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { factsFrom } from '../imported-log';
import { verdictOf } from '../solutions/cells';
import { NAMES } from '../solutions/field-names';
import { valueAt } from '../solutions/paths';
import { passedBy } from './ending';
import { fieldsOf, firstText, type Fields } from './fields';
import type { ChatMessage } from './message';
import { readMessages } from './read-message';
import { errorText, readParts } from './read-part';
import type { AgentRecord } from './record';
import type { AgentField, AgentPaths } from './row-fields';
import { readUsage } from './usage';

export interface RowReading {
  paths: AgentPaths;
  /** Whether the file's rewards go no higher than 1, so that 1 is a pass. */
  isUnitScale: boolean;
  title: string;
}

const FACT_LENGTH = 4000;
const MOST_FACTS = 20;

export function fieldAt(row: unknown, paths: AgentPaths, field: AgentField): unknown {
  const [path] = paths[field] ?? [];
  return path === undefined ? undefined : (valueAt(row, path) ?? undefined);
}

export function messagesIn(
  row: unknown,
  paths: AgentPaths,
  skip: (fault: InputError) => void,
): ChatMessage[] {
  const lists = (paths.messages ?? []).map((path) => unpacked(valueAt(row, path)) ?? []);
  const listed = lists.flat();
  // Some logs repeat the last reply beside the conversation that ends in it.
  const isRepeat = lists.length > 1 && asText(listed.at(-1)) === asText(listed.at(-2));
  const messages = readMessages(isRepeat ? listed.slice(0, -1) : listed, skip);
  // A trial that crashed may have saved none, and leaving it out would raise the pass rate.
  const isJudged = (['reward', 'passed', 'error'] as const).some(
    (it) => fieldAt(row, paths, it) !== undefined,
  );
  if (messages.length === 0 && !isJudged)
    throw new InputError(say('it has no messages.', '其中没有消息。'));
  const system = fieldAt(row, paths, 'system');
  const parts = readParts(fieldsOf(system).parts ?? system);
  const lacks = parts.length > 0 && messages[0]?.role !== 'system';
  return lacks ? [{ role: 'system', parts }, ...messages] : messages;
}

export function readRow(
  row: unknown,
  reading: RowReading,
  skip: (fault: InputError) => void,
): AgentRecord {
  const { paths, title } = reading;
  const at = (field: AgentField): unknown => fieldAt(row, paths, field);
  const messages = messagesIn(row, paths, skip);
  const trial = trialOf(at, reading);
  const replies = messages.filter(({ role }) => role === 'assistant');
  // Each of the assistant's messages took a call, though its tokens may be unknown.
  for (const reply of replies) reply.usage ??= {};
  const reason = firstText(at('reason'));
  const own = firstText(at('id'));
  const task = trial?.task && clip(trial.task, 40);
  const label = task && trial.id !== undefined ? `${task} #${trial.id}` : (own ?? task);
  return {
    messages,
    title: firstText(...NAMES.problem.map((name) => fieldsOf(row)[name])) ?? title,
    model: firstText(at('model')),
    why: reason === undefined ? undefined : { en: reason },
    error: errorText(at('error')),
    facts: factsFrom(otherFields(fieldsOf(row), paths)),
    source: {
      format: 'messages',
      label,
      trial,
      usage: wholeUsage(row, at('usage'), replies.length),
    },
  };
}

/** Beside a provider's reply, `usage` is that call's alone, and not the conversation's. */
function wholeUsage(row: unknown, usage: unknown, replies: number): Source['usage'] {
  const { choices, stop_reason: stop, object } = fieldsOf(row);
  const isOfOneCall = Boolean(choices ?? stop ?? object) || fieldsOf(fieldsOf(row).response).usage;
  return usage === undefined || (isOfOneCall && replies !== 1)
    ? undefined
    : readUsage(unpacked(usage));
}

function trialOf(
  at: (field: AgentField) => unknown,
  { isUnitScale }: RowReading,
): TrialRecord | undefined {
  const reward = parseNumber(at('reward'));
  const said = verdictOf(at('passed')) ?? (reward === undefined ? verdictOf(at('reward')) : null);
  const trial = {
    task: firstText(at('task')) ?? (at('trial') === undefined ? undefined : firstText(at('id'))),
    id: firstText(at('trial')),
    reward,
    passed: said ?? passedBy(reward, isUnitScale),
  };
  return Object.values(trial).some((it) => it !== undefined) ? trial : undefined;
}

function otherFields(row: Fields, paths: AgentPaths): Fields {
  const used = Object.values(paths).flat();
  const holders = (paths.messages ?? []).map((path) => path.split('.')[0]);
  const others = Object.entries(row).filter(
    ([name, value]) => ![...used, ...holders].includes(name) && value !== null,
  );
  return Object.fromEntries(
    others.slice(0, MOST_FACTS).map(([name, value]) => [name, clip(asText(value), FACT_LENGTH)]),
  );
}
