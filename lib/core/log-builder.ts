import { apply } from './apply';
import { idsInCut } from './cut';
import { InputError } from './errors';
import { seal, type Author, type EventBody, type RunEvent, type UnsealedEvent } from './events';
import { LIMITS } from './limits';
import { say } from './phrase';
import type { Birth } from './thought';
import { emptyTree, type Tree } from './tree';

/** Throws unless the event can follow the tree: `apply` itself trusts what it is given. */
export function checkEvent(tree: Tree, event: RunEvent): void {
  const refuse = (en: string, zh: string): never => {
    throw new InputError(say(`Event ${event.seq}: ${en}`, `事件 ${event.seq}：${zh}`));
  };
  const next = tree.seq + 1;
  if (event.seq !== next) refuse(`expected seq ${next}.`, `seq 应为 ${next}。`);
  const hasRoot = event.type === 'config' && event.root !== undefined;
  if (hasRoot !== (next === 1)) {
    refuse('the first event, and no other, is a config with the root.', '只有第一个事件带根节点。');
  }
  let count = tree.thoughts.length;
  const mustExist = (id: number): void => {
    if (id >= count) refuse(`there is no thought ${id}.`, `没有编号为 ${id} 的想法。`);
  };
  if (event.type === 'expand') mustExist(event.node);
  for (const { id, parents, refs, sentence } of birthsIn(event)) {
    if (id !== count) refuse(`expected thought id ${count}.`, `想法编号应为 ${count}。`);
    if (id > 0 && parents.length === 0) {
      refuse(`thought ${id} has no parent.`, `想法 ${id} 没有父节点。`);
    }
    parents.forEach(mustExist);
    refs?.forEach(mustExist);
    if (sentence) mustExist(sentence.follows);
    count += 1;
  }
  if (count > LIMITS.thoughts) {
    refuse(`a run holds at most ${LIMITS.thoughts} thoughts.`, `最多 ${LIMITS.thoughts} 个想法。`);
  }
  visitIds(event as Mentions, mustExist);
  if (event.type !== 'step') return;
  for (const action of event.actions) visitIds(action as Mentions, mustExist);
  event.amends?.forEach(({ node }) => mustExist(node));
  event.cuts?.flatMap(idsInCut).forEach(mustExist);
}

function birthsIn(event: RunEvent): Birth[] {
  if (event.type === 'config') return event.root ? [event.root] : [];
  return event.type === 'expand' ? event.thoughts : [];
}

interface Mentions {
  node?: number;
  focus?: number;
  from?: number;
  to?: number;
  nodes?: number[];
  marks?: { nodes: number[] }[];
  scores?: { node: number }[];
  tried?: { node: number }[];
}

function visitIds(mentions: Mentions, visit: (id: number) => void): void {
  const { node, focus, from, to, nodes, marks, scores, tried } = mentions;
  for (const id of [node, focus, from, to]) if (id !== undefined) visit(id);
  nodes?.forEach(visit);
  marks?.forEach((group) => group.nodes.forEach(visit));
  scores?.forEach((entry) => visit(entry.node));
  tried?.forEach((entry) => visit(entry.node));
}

/** Writes a log by hand, for importers and tests. Each event is checked and applied at once. */
export class LogBuilder {
  readonly tree: Tree = emptyTree();
  readonly events: RunEvent[] = [];

  constructor(private readonly time = 0) {}

  /** The id that the next thought must have. */
  get nextId(): number {
    return this.tree.thoughts.length;
  }

  add(body: EventBody, by: Author = 'strategy'): void {
    const event = seal(body as UnsealedEvent, this.tree.seq + 1, this.time);
    event.by = by;
    this.addSealed(event);
  }

  addSealed(event: RunEvent): void {
    checkEvent(this.tree, event);
    apply(this.tree, event);
    this.events.push(event);
  }
}
