import {
  draftAt,
  fold,
  PRACTICE_MODEL,
  putAnnotations,
  putDelivery,
  seal,
  specInputSchema,
  validate,
  type Birth,
  type Run,
  type RunLog,
  type Store,
} from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { summarise, type RunIdentity } from '@/lib/runner';
import { resolveSpec, type Environment } from './resolve-spec';

export type NewIdentity = Pick<RunIdentity, 'mode'> & Partial<RunIdentity>;

const EVENTS_AT_ONCE = 400;

export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Checks a spec, and gives the log that its run starts with. */
export function firstLog(given: unknown, environment: Environment): RunLog {
  const { name } = validate(specInputSchema, given);
  const { spec, task } = resolveSpec(given, environment);
  const { problem } = task;
  const start = draftAt(problem, problem.start, false);
  const root: Birth = { ...start, id: 0, parents: [], kind: 'problem', text: problem.title };
  const first = seal({ type: 'config', by: 'strategy', spec, root }, 1, Date.now());
  return { name: name || excerpt(problem.title, 80), events: [first], calls: [] };
}

/** The summary of a whole log. */
export function runOf(log: RunLog, identity: NewIdentity & { id: string }): Run {
  const tree = log.tree ?? fold(log.events);
  const specs = log.events.flatMap((event) => (event.type === 'config' ? [event.spec] : []));
  const run = summarise(
    {
      ...{ name: log.name, batch: null, forkOf: null, createdAt: Date.now() },
      simulated: [...specs, ...log.calls].some(({ model }) => model === PRACTICE_MODEL),
      usesOracle: specs.some(({ evaluator }) => evaluator.kind === 'oracle'),
      ...identity,
    },
    tree,
    tree.spend.total,
  );
  if (!log.summary) return run;
  return { ...run, ...log.summary, simulated: run.simulated || log.summary.simulated };
}

/** The storing of a log, as writes that are each short. */
export function* writesOf(store: Store, run: Run, log: RunLog): Generator<() => void> {
  const { events, calls, annotations, spans } = log;
  yield () => store.putRun(run);
  for (let at = 0; at < events.length; at += EVENTS_AT_ONCE) {
    yield () => store.append(run.id, events.slice(at, at + EVENTS_AT_ONCE));
  }
  for (const call of calls) yield () => store.putCall(run.id, call);
  if (annotations) yield () => putAnnotations(store, run.id, annotations);
  if (spans) yield () => putDelivery(store, run.id, 0, spans);
}
