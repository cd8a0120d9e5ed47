import type { Control, OutsideEvent } from '@/lib/core';
import type { AgentRun } from './agent-run';
import { fitted, fitText } from './fit';
import { asUserTurn, load, thoughtsOfStep } from './graph-steps';
import { GraphTree, type Fork, type GraphConfig, type GraphSnapshot } from './graph-tree';

/** A compiled LangGraph.js graph. The library is not needed to say so. */
export interface Invocable {
  invoke(input: never, config?: never): Promise<unknown>;
}

export interface GraphOptions {
  /** Makes the graph's input of a person's text. A graph with `messages` needs none. */
  add?: (text: string) => unknown;
  /** Pauses when the graph has finished, so that a person can still send it back. */
  hold?: boolean;
}

interface Saver {
  put(
    config: GraphConfig,
    checkpoint: unknown,
    metadata: Why,
    ...rest: unknown[]
  ): Promise<GraphConfig>;
}
type Why = { source: string };

interface Graph {
  checkpointer?: Saver | boolean;
  channels: Record<string, unknown>;
  withConfig(config: object): Graph;
  getState(config: GraphConfig): Promise<GraphSnapshot>;
  invoke(input: unknown, config: object): Promise<unknown>;
}

const FINISHED = {
  en: 'The graph has finished. Backtrack, or press Play to take this answer.',
  zh: '图已运行完毕。可以回溯，或按“播放”采用这个答案。',
};
const EARLIER = {
  en: 'The graph goes on from the last checkpoint before that.',
  zh: '图从此前最近的检查点继续。',
};

/** It outlasts one call, so that a run can hold several turns, or go on after an interrupt. */
const histories = new WeakMap<AgentRun, { given: Invocable; saver: Saver; tree: GraphTree }>();

/** Thrown through the graph, which has no other way to be left between two steps. */
class Leave extends Error {
  constructor(readonly fork?: Fork) {
    super('A person stopped the run.');
  }
}

/**
 * In place of `graph.invoke(input, config)`, with the checkpoints as the run's tree. It ends the run.
 * Backtrack forks the graph from that checkpoint, and Prune from the one before. An added thought is
 * a new input there. Scores are not offered. After Stop it throws.
 */
export async function invokeGraph<G extends Invocable>(
  run: AgentRun,
  given: G,
  input: Parameters<G['invoke']>[0],
  config?: Parameters<G['invoke']>[1],
  { add, hold }: GraphOptions = {},
): Promise<Awaited<ReturnType<G['invoke']>>> {
  const graph = (given as unknown as Graph).withConfig({});
  const own = typeof graph.checkpointer === 'object' ? graph.checkpointer : undefined;
  const { saver, tree } = await historyOf(run, given, own);
  const within = (
    more: GraphConfig['configurable'],
    base = (config ?? {}) as GraphConfig,
  ): object => ({
    ...base,
    configurable: { ...base.configurable, ...more },
    // The graph then waits for each `put`, which is where a pause holds it.
    durability: 'sync',
  });
  const controls: Control[] = ['prune', 'backtrack'];
  // Without a reducer, a person's message would replace the whole conversation.
  const messages = Object(graph.channels.messages);
  if (add || 'operator' in messages || 'reducer' in messages) controls.push('add');
  await run.send({ type: 'update', controls });

  let last: GraphSnapshot | undefined;
  let began = performance.now();
  const report = async (...events: OutsideEvent[]): Promise<void> => {
    if (events.length > 0) tree.grow(await run.send(...events.map(fitted)));
  };
  graph.checkpointer = afterEachPut(saver, async (parent, saved, { source }) => {
    const duration = performance.now() - began;
    const now = await graph.getState(saved);
    const before = source === 'loop' ? (last ?? (await graph.getState(parent))) : undefined;
    last = now;
    if (before) {
      const events = stepEvents(tree, before, now, duration);
      if (hold && now.tasks.length === 0) events.push({ type: 'pause', why: FINISHED });
      await report(...events);
    }
    tree.checkpoints.set(tree.tip, now);
    if (!before) return;
    const { edits, stopped } = await run.checkpoint();
    const fork = stopped ? undefined : tree.follow(edits);
    began = performance.now();
    if (stopped || fork) throw new Leave(fork);
  });

  let start: [unknown, object] = [input, within(own ? {} : { thread_id: crypto.randomUUID() })];
  for (;;) {
    try {
      const result = await graph.invoke(...start);
      const waiting = last?.tasks.map(({ name }) => name).join(', ');
      const why = {
        en: `The graph was interrupted at ${waiting}.`,
        zh: `图在 ${waiting} 处中断。`,
      };
      await run.end(waiting ? { outcome: 'stopped', why } : { node: tree.tip });
      return result as Awaited<ReturnType<G['invoke']>>;
    } catch (error) {
      if (!(error instanceof Leave)) {
        const text = last?.tasks.map(({ name }) => name).join(', ') || 'The graph';
        const thoughts = [{ text, error: fitText(error), duration: performance.now() - began }];
        const why = { en: `The graph threw ${fitText(error)}`, zh: `图抛出了 ${fitText(error)}` };
        await report(
          { type: 'expand', node: tree.tip, thoughts },
          { type: 'end', outcome: 'failed', why },
        );
      }
      if (!(error instanceof Leave) || !error.fork) throw error;
      const { from, added, earlier } = error.fork;
      if (earlier) await run.send({ type: 'backtrack', node: tree.tip, why: EARLIER });
      const typed =
        added === undefined ? null : (add?.(added) ?? (await asUserTurn(added, from.values)));
      start = [typed, within(from.config.configurable)];
      last = undefined;
    }
  }
}

function stepEvents(
  tree: GraphTree,
  before: GraphSnapshot,
  now: GraphSnapshot,
  duration: number,
): OutsideEvent[] {
  const nodes = before.tasks.map(({ name }) => name);
  const isInput = nodes[0] === '__start__';
  const thoughts = thoughtsOfStep(nodes, before.values, now.values).filter(
    ({ text }) => !isInput || text !== tree.inputShown,
  );
  const final = thoughts.at(-1);
  if (final && !isInput) thoughts[0].duration = duration;
  const isReply = final?.kind === 'message' && final.speaker?.role === 'assistant';
  if (isReply && now.tasks.length === 0) final.kind = 'answer';
  return thoughts.map((thought, i) => ({
    type: 'expand',
    node: i === 0 ? tree.tip : { new: i - 1 },
    thoughts: [thought],
  }));
}

async function historyOf(
  run: AgentRun,
  given: Invocable,
  own?: Saver,
): Promise<{ saver: Saver; tree: GraphTree }> {
  const known = histories.get(run);
  if (known?.given === given) return known;
  const tree = known?.tree ?? new GraphTree(run.input);
  tree.checkpoints.clear();
  const history = {
    given,
    tree,
    saver: own ?? (new (await load('@langchain/langgraph')).MemorySaver() as Saver),
  };
  histories.set(run, history);
  return history;
}

/** A subgraph's checkpoints have a namespace, and are part of its parent's step. */
function afterEachPut(
  saver: Saver,
  then: (parent: GraphConfig, saved: GraphConfig, why: Why) => Promise<void>,
): Saver {
  const put: Saver['put'] = async (parent, checkpoint, why, ...rest) => {
    const saved = await saver.put(parent, checkpoint, why, ...rest);
    if (!saved.configurable?.checkpoint_ns) await then(parent, saved, why);
    return saved;
  };
  return new Proxy(saver, {
    get(target, name) {
      const member = name === 'put' ? put : Reflect.get(target, name);
      return typeof member === 'function' && name !== 'constructor' ? member.bind(target) : member;
    },
  });
}
