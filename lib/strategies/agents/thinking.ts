import {
  changedState,
  say,
  stateChange,
  type StateChange,
  type Context,
  type Draft,
  type Json,
  type Thought,
  type ToolCall,
} from '@/lib/core';
import { replyLines, stateOf } from '@/lib/reasoning';
import type { Arguments } from '@/lib/tools';
import { stateAfter } from '../lines/practice';
import { usesStandIn } from './toolset';
import { metaOf } from './trail';

/** A thought that the server has been told: one in the tree, or a draft of the turn being read. */
export interface SentThought {
  place: { id: number } | { index: number };
  args: Arguments;
  /** The task's state before it and after it. */
  before: Json;
  state: Json;
}

const SERVER = '@modelcontextprotocol/server-sequential-thinking';
const STAND_IN = say(
  'A built-in stand-in answers for the sequential thinking server, which cannot be started here.',
  '这里无法启动 sequential thinking 服务器，由内置的替身代为回答。',
);

export function toldIn(context: Context, trail: Thought[]): SentThought[] {
  return trail.flatMap((thought): SentThought[] => {
    const args = metaOf(thought).told;
    if (!args) return [];
    const { id, state = null, meta } = thought;
    const change = meta?.beforeChange as StateChange | undefined;
    const before = change ? changedState(state, change, '') : meta?.before;
    return [{ place: { id }, args, state, before: before ?? stateOf(context, thought) }];
  });
}

/** The earlier thoughts that a call points to. The server itself checks neither. */
export function referencesOf(
  args: Arguments,
  earlier: SentThought[],
): { origin?: SentThought; revised?: SentThought } {
  const numbered = (number: Json | undefined): SentThought | undefined =>
    earlier.findLast((it) => it.args.thoughtNumber === number);
  const { branchId, branchFromThought, isRevision, revisesThought } = args;
  // A model repeats the branch's fields on each thought of it, and only the first one forks.
  const onBranch = branchId ? earlier.findLast((it) => it.args.branchId === branchId) : undefined;
  const origin = onBranch ?? numbered(branchFromThought);
  return {
    origin: origin === earlier.at(-1) ? undefined : origin,
    revised: isRevision === false ? undefined : numbered(revisesThought),
  };
}

/** A call that the server took, as a thought. One that is a step of the task also has its state. */
export function thinkingDraft(
  context: Context,
  { call, args, reply }: { call: ToolCall; args: Arguments; reply: string },
  earlier: SentThought[],
): Draft & Pick<SentThought, 'before' | 'state'> {
  const { problem } = context;
  const { origin, revised } = referencesOf(args, earlier);
  const text = String(args.thought);
  const before = revised?.before ?? (origin ?? earlier.at(-1))?.state ?? problem.start;
  const steps = replyLines(text).flatMap((line) => (problem.isStep(line.text) ? line.text : []));
  const state = stateAfter(problem, before, steps);
  const beforeChange = stateChange(before, () => state, '');
  const standIn = usesStandIn(context);
  const facts = [
    { label: say('Thought', '想法编号'), value: `${args.thoughtNumber} / ${args.totalThoughts}` },
    ...(args.branchId ? [{ label: say('Branch', '支线'), value: String(args.branchId) }] : []),
    ...(revised
      ? [{ label: say('Revises', '修正的想法'), value: String(args.revisesThought) }]
      : []),
    standIn
      ? { label: say('The stand-in’s reply', '替身的回复'), value: reply }
      : { label: say(`Reply from ${SERVER}`, `${SERVER} 的回复`), value: reply },
  ];
  return {
    kind: revised || args.isRevision ? 'revision' : 'thought',
    text,
    before,
    state,
    key: problem.key(state),
    picture: state === before ? undefined : problem.picture?.(state),
    remark: standIn && earlier.length === 0 ? STAND_IN : undefined,
    facts,
    meta: {
      call: { ...call },
      told: args,
      reply,
      ...(beforeChange ? { beforeChange } : { before }),
    },
  };
}
