import {
  merged,
  TOOL_ROLE,
  type Answer,
  type CallRecord,
  type CallRef,
  type Context,
  type Json,
  type Tree,
} from '@/lib/core';
import { allLanded, type Caller, type CallOrigin } from './caller';
import { journalKey, type Journal } from './journal';
import type { Resources } from './resources';

export interface RunServices {
  tree: Tree;
  caller: Caller;
  journal: Journal;
  resources: Resources;
}

/** What the runner's actions get. One may do work on other problems, at the run's expense. */
export interface RunContext extends Context {
  /** Throws when no new call may start. */
  confirm(): void;
  /** A context for another tree, which pays from the same purse and keeps the same journal. */
  about(tree: Tree, callOrigin: Pick<CallOrigin, 'plan' | 'confirm' | 'shared'>): Context;
}

/** A context for one action, and a way to list the journal entries that the action used. */
export function contextFor(
  runServices: RunServices,
  callOrigin: CallOrigin,
): { context: RunContext; callsUsed(): Promise<CallRef[]> } {
  const { tree, caller, journal, resources } = runServices;
  const { spec, options, task, services } = callOrigin.plan;
  // In the order asked, not the order answered, so that latency leaves no trace in the log.
  const asked: Promise<CallRecord[]>[] = [];
  const lent: (() => Promise<CallRef[]>)[] = [];

  const context: RunContext = {
    tree,
    spec,
    options,
    services,
    problem: task.problem,
    signal: callOrigin.signal,
    hold: (name, open) => resources.hold(name, open),
    confirm: callOrigin.confirm,

    about(other, changes) {
      const inner = contextFor({ ...runServices, tree: other }, { ...callOrigin, ...changes });
      lent.push(inner.callsUsed);
      return inner.context;
    },

    async ask(question) {
      const calls = caller.ask(callOrigin, question);
      asked.push(calls);
      const records = await calls;
      return records.length === 1 ? answersIn(records[0]) : records.flatMap(answersIn);
    },

    async once<T extends Json>(name: string, request: Json, call: () => Promise<T>) {
      const key = journalKey(TOOL_ROLE, name, request);
      const entry = journal.fetch(key, async () => {
        journal.buffer?.flush();
        callOrigin.confirm();
        const started = performance.now();
        const result = await call();
        return journal.record({
          key,
          role: TOOL_ROLE,
          model: name,
          prompt: { messages: [{ role: 'user', content: JSON.stringify(request) }] },
          samples: [{ text: JSON.stringify(result) }],
          inputTokens: 0,
          outputTokens: 0,
          cost: 0,
          ms: Math.round(performance.now() - started),
        });
      });
      const calls = entry.then((record) => [record]);
      asked.push(calls);
      return JSON.parse((await calls)[0].samples[0].text) as T;
    },
  };
  const callsUsed = async (): Promise<CallRef[]> => {
    if (asked.length === 1 && lent.length === 0) return (await asked[0]).map(refTo);
    const own = allLanded(asked).then((calls) => calls.flat().map(refTo));
    const [direct, ...others] = await allLanded([own, ...lent.map((used) => used())]);
    // Work on other trees is done over again from the journal, and only what is new is listed.
    const fresh = others.flat().filter(({ key }) => !tree.calls.has(key));
    return [...direct, ...new Map(fresh.map((call) => [call.key, call])).values()];
  };
  return { context, callsUsed };
}

export function answersIn(call: CallRecord): Answer[] {
  return call.samples.map((sample, i) => merged(sample, { origin: { call: call.key, sample: i } }));
}

export function refTo({ key, role, inputTokens, outputTokens, cost }: CallRecord): CallRef {
  return { key, role, inputTokens, outputTokens, cost };
}
