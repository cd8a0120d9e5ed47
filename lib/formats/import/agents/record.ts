import { say, type Draft, type Phrase, type RunLog, type Source } from '@/lib/core';
import { ImportedLog } from '../imported-log';
import { stepsOf } from './drafts';
import { agentEnding, type RecordedVerdict } from './ending';
import { messageText, type ChatMessage } from './message';
import { narrateAgentStep } from './narrate';
import { pairResults } from './pair-results';

/** One run of someone's agent, as any reader gives it. */
export interface AgentRecord extends RecordedVerdict {
  messages: ChatMessage[];
  source: Source;
  /** The root's text when the conversation does not open with a user's message. */
  title: string;
  name?: string;
  model?: string;
  facts?: Draft['facts'];
}

interface Placed {
  draft: Draft;
  parent: number;
}

const REWOUND: Phrase = say(
  'The conversation was taken back to before this, and went on another way.',
  '对话被回退到这一步之前，随后走了另一条路。',
);

export function recordAgent(record: AgentRecord): RunLog {
  const messages = pairResults(record.messages);
  const opening = openingOf(messages);
  const root = opening ? stepsOf(opening)[0].draft : { text: record.title };
  // A thought's id is its place in this list.
  const placed: Placed[] = [{ draft: { ...root, kind: 'problem' }, parent: -1 }];
  const rest = messages.map((it) => (it === opening ? Object.assign(it, { parts: [] }) : it));
  const { last, tips } = place(rest, 0, placed);
  const line = new Set<number>();
  for (let at = last; at >= 0; at = placed[at].parent) line.add(at);
  const ending = agentEnding(
    [...line].map((id) => ({ id, draft: placed[id].draft })),
    record,
  );

  const model = record.model ?? placed.find(({ draft }) => draft.usage?.model)?.draft.usage?.model;
  const log = new ImportedLog({
    spec: { strategy: 'agent', ...(model && { model }) },
    root: { ...placed[0].draft, facts: record.facts },
    source: record.source,
  });
  for (const [id, { draft, parent }] of placed.entries()) {
    if (id === 0) continue;
    log.expand(parent, [draft]);
    log.step(draft.kind, narrateAgentStep(draft), id);
  }
  const left = tips.filter((id) => !line.has(id) && line.has(placed[id].parent));
  if (left.length > 0) {
    log.add({
      type: 'prune',
      marks: [{ nodes: left, mark: 'pruned', cause: 'abandoned', why: REWOUND }],
    });
  }
  log.end(ending);
  return log.finish(record.name);
}

/** The user's first message, unless an agent spoke before it or it was later taken back. */
function openingOf(messages: ChatMessage[]): ChatMessage | undefined {
  const first = messages.find(({ role }) => role !== 'system');
  const isPlain = first?.role === 'user' && first.parts.every(({ type }) => type === 'text');
  const before = messages.slice(0, messages.indexOf(first!));
  const startsAgain = messages.some(
    ({ after }) => after === null || (after && before.includes(after)),
  );
  return isPlain && messageText(first) !== '' && !startsAgain ? first : undefined;
}

/** Adds a conversation beneath a thought. Gives its last thought, and each message's first. */
function place(
  messages: ChatMessage[],
  top: number,
  placed: Placed[],
): { last: number; tips: number[] } {
  const ends = new Map<ChatMessage, number>();
  const tips: number[] = [];
  let last = top;
  for (const message of messages) {
    const { after } = message;
    let at = after === undefined ? last : after === null ? top : (ends.get(after) ?? last);
    const steps = stepsOf(message);
    if (steps.length > 0) tips.push(placed.length);
    let refs: number[] | undefined;
    for (const { draft, call } of steps) {
      at =
        placed.push({
          draft: refs && draft.kind === 'observation' ? { ...draft, refs } : draft,
          parent: at,
        }) - 1;
      refs = call?.subAgent?.length
        ? [place(pairResults(call.subAgent), at, placed).last]
        : undefined;
    }
    ends.set(message, at);
    // A message that held only results says nothing of where the conversation stands.
    if (steps.length > 0) last = at;
  }
  return { last, tips };
}
