import { clip, isRecord, type Run, type Thought, type Tree } from '@/lib/core';
import { journalKey as hashOf } from '@/lib/runner';

const SHOWN = 400;

/** A tool call of a trial. Long texts are clipped, and compared by their hashes. */
export interface TrialAction {
  node: number;
  tool: string;
  /** Each argument by name. Arguments that are no JSON object stand under "". */
  arguments: Record<string, { text: string; hash: string }>;
  /** Equal for calls of one tool with equal arguments, in whatever order and spacing. */
  key: string;
  /** Undefined when no result was recorded. */
  result?: string;
  error?: string;
  /** Equal for the calls that one reply made at once. */
  turn: number;
}

/** What is kept of an agent's run, for comparing it with the other attempts at its task. */
export interface Trial {
  run: string;
  task: string;
  /** Whether the source named the task. If not, the input stands for it. */
  isNamed: boolean;
  id: string | null;
  input: string;
  model: string;
  passed: boolean | null;
  actions: TrialAction[];
  /** Its last thought. */
  last: number;
}

/** Null for a run that is not an agent's. */
export function trialOf(run: Run, tree: Tree): Trial | null {
  const { thoughts, source } = tree;
  if (!source?.trial && !thoughts.some(({ speaker, tool }) => speaker ?? tool)) return null;
  const task = source?.trial?.task;
  const actions: TrialAction[] = [];
  for (const thought of thoughts.filter(isAction)) {
    const turn = (thought.tool?.parallel ? actions.at(-1)?.turn : undefined) ?? thought.parents[0];
    actions.push({ ...actionOf(tree, thought), turn });
  }
  return {
    run: run.id,
    task: task ?? hashOf(tree.spec.input),
    isNamed: task !== undefined,
    id: source?.trial?.id ?? null,
    input: clip(run.input, SHOWN),
    model: run.model,
    passed: source?.trial?.passed ?? verdictOn(tree),
    actions,
    last: tree.end?.node ?? thoughts.length - 1,
  };
}

function verdictOn({ end, thoughts }: Tree): boolean | null {
  if (end?.failed) return false;
  if (end?.outcome === 'solved') return true;
  return end?.node === undefined ? null : (thoughts[end.node].final?.right ?? null);
}

function isAction({ kind, byUser }: Thought): boolean {
  return kind === 'action' && !byUser;
}

function actionOf(
  tree: Tree,
  { id, tool, text, error, children }: Thought,
): Omit<TrialAction, 'turn'> {
  const observation = children
    .map((child) => tree.thoughts[child])
    .find(({ kind }) => kind === 'observation');
  const name = tool?.name ?? /^[\w.-]*/.exec(text)![0];
  const given = argumentsIn(tool ? (tool.arguments ?? '') : text.slice(name.length));
  const failure = observation?.error ?? error;
  return {
    node: id,
    tool: name,
    arguments: Object.fromEntries(
      given.map(([key, value]) => [key, { text: clip(value, SHOWN), hash: hashOf(value) }]),
    ),
    key: hashOf(JSON.stringify([name, given])),
    result: observation && hashOf(observation.text),
    error: failure === undefined ? undefined : clip(failure, SHOWN),
  };
}

function argumentsIn(written: string): [string, string][] {
  try {
    const value: unknown = JSON.parse(written);
    if (!isRecord(value)) return [['', written.trim()]];
    return inOrder(value).map(([name, it]) => [name, JSON.stringify(it, sortingKeys)]);
  } catch {
    return written.trim() === '' ? [] : [['', written.trim()]];
  }
}

function sortingKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(inOrder(value)) : value;
}

function inOrder(value: object): [string, unknown][] {
  return Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** "search(city: "Rome", day: 3)", with the named arguments first. */
export function describeAction(action: TrialAction, first: string[] = []): string {
  const names = new Set([...first, ...Object.keys(action.arguments)]);
  const parts = [...names]
    .filter((name) => Object.hasOwn(action.arguments, name))
    .map((name) => (name ? `${name}: ` : '') + action.arguments[name].text);
  return `${action.tool}(${parts.join(', ')})`;
}
