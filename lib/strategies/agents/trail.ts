import type { Draft, Json, Observation, Thought, ToolCall } from '@/lib/core';
import type { Arguments } from '@/lib/tools';
import type { LineGuide } from '../lines/guide';

/** The line that an agent is on, in the order of its conversation. */
export interface Trail {
  /** Without the root. A turn's actions stand together, and their observations after them. */
  thoughts: Thought[];
  /** Where it ends: one thought, or the observations of calls made in parallel. */
  tips: Thought[];
  /** The last turn's actions that have no observation yet. */
  waiting: Thought[];
}

/** A tool call and what came back. */
export interface ToolExchange {
  call: ToolCall;
  result?: Observation;
  /** For a call of the thinking tool: what it says. */
  thought?: string;
}

/** What an agent's thought keeps in its `meta`. */
interface AgentMeta {
  call?: ToolCall;
  /** On a turn's first thought: what the provider needs back. */
  carry?: Json;
  failed?: boolean;
  /** On a thought told to the thinking server: the arguments as read, and the server's reply. */
  told?: Arguments;
  reply?: string;
}

export function metaOf({ meta }: Pick<Draft, 'meta'>): AgentMeta {
  return (meta ?? {}) as AgentMeta;
}

export function trailOf(guide: LineGuide): Trail {
  const thoughts: Thought[] = [];
  let tips = [guide.tree.thoughts[0]];
  for (let next = guide.after(tips); next; next = guide.after(tips)) {
    if (next.kind !== 'action') {
      thoughts.push(next);
      tips = [next];
      continue;
    }
    const { bornAt } = next;
    const actions = guide
      .successorsOf(guide.tree.thoughts[next.parents[0]])
      .filter((it) => it.kind === 'action' && it.bornAt === bornAt && guide.isUsable(it));
    tips = actions.flatMap((action) => guide.after([action]) ?? []);
    thoughts.push(...actions, ...tips);
    const waiting = actions.filter((action) => !guide.after([action]));
    if (waiting.length > 0) return { thoughts, tips: actions, waiting };
  }
  return { thoughts, tips, waiting: [] };
}

/** Each reply of the model with its observations, and each thought of a person's on its own. */
export function turnsOf(trail: Thought[]): Thought[][] {
  const turns: Thought[][] = [];
  for (const thought of trail) {
    const turn = turns.at(-1);
    const answersIt = turn?.some(({ id, kind }) => kind === 'action' && id === thought.parents[0]);
    if (turn && (answersIt || turn[0].bornAt === thought.bornAt)) turn.push(thought);
    else turns.push([thought]);
  }
  return turns;
}

export function exchangesIn(thoughts: Thought[]): ToolExchange[] {
  return thoughts.flatMap((thought): ToolExchange[] => {
    const { call: written, reply } = metaOf(thought);
    if (!written) return [];
    const call = { ...written, id: written.id || `call_${thought.id}` };
    if (reply !== undefined)
      return [{ call, result: { text: reply, failed: false }, thought: thought.text }];
    const seen = thoughts.find((it) => it.kind === 'observation' && it.parents[0] === thought.id);
    return [{ call, result: seen && { text: seen.text, failed: metaOf(seen).failed === true } }];
  });
}

export function historyIn(trail: Thought[]): Arguments[] {
  return trail.map((thought) => metaOf(thought).told).filter((told) => told !== undefined);
}

export function actionDraft(call: ToolCall): Draft {
  return { kind: 'action', text: `${call.name}(${call.arguments})`, meta: { call: { ...call } } };
}
