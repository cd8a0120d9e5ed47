import type { Json, OpenTask, Thought, Tree } from '@/lib/core';
import type { TruthVerdict } from './truth';

/** What the task's rules, its oracle and its answer check make of one thought. */
export interface Check {
  viable: TruthVerdict | null;
  /** It breaks the rules, or stands beneath a thought that does, or is no step at all. */
  flaw?: 'illegal' | 'junk';
  /** The flaw is its own. */
  breaksRule: boolean;
}

const DEAD_BY_RULE: TruthVerdict = { value: false, source: 'rule' };

/** Indexed by thought id. Whole `drafts` are not moves, so no move's rule applies to them. */
export function checksOf(tree: Tree, task: OpenTask | undefined, drafts: boolean): Check[] {
  const checks: Check[] = [];
  const consult = cachedOracle(task);
  for (const thought of tree.thoughts) {
    const { ruling, final, kind, text, parents, state, key } = thought;
    const right =
      final?.right ?? (thought.id === tree.end?.node ? tree.source?.trial?.passed : null);
    const outcome: TruthVerdict | null =
      typeof right === 'boolean' ? { value: right, source: 'outcome' } : null;
    if (kind === 'answer' && outcome) {
      checks.push({ viable: outcome, breaksRule: false });
      continue;
    }
    const broken = brokenRule(tree, thought, task, drafts);
    const breaksRule = ruling === 'illegal' || broken !== undefined;
    if (!breaksRule && !(kind === 'step' && parents.some((id) => checks[id].flaw))) {
      const viable = outcome ?? (ruling === 'dead-end' ? DEAD_BY_RULE : consult(state, key));
      checks.push({ viable, breaksRule });
      continue;
    }
    const flaw = ruling === 'illegal' && task?.problem.isStep(text) === false ? 'junk' : 'illegal';
    const reached = state ?? broken?.claimed;
    // In free text a later step may put a wrong sum right, or never use it.
    const mayRecover = task?.problem.freeText && (reached !== undefined || ruling !== 'illegal');
    const viable = mayRecover ? (outcome ?? consult(reached, key)) : DEAD_BY_RULE;
    checks.push({ viable, flaw, breaksRule });
  }
  return checks;
}

function cachedOracle(
  task: OpenTask | undefined,
): (state?: Json, key?: string) => TruthVerdict | null {
  const known = new Map<string, string>();
  return (state, key) => {
    if (state === undefined || !task?.oracle) return null;
    const said = (key === undefined ? undefined : known.get(key)) ?? task.oracle(state);
    if (key !== undefined) known.set(key, said);
    return said === 'unknown' ? null : { value: said === 'yes', source: 'oracle' };
  };
}

/** Without checks, and in a chain, a wrong step is only remarked on and keeps the state it claims. */
function brokenRule(
  tree: Tree,
  { parents, remark, text, kind, ruling }: Thought,
  task: OpenTask | undefined,
  drafts: boolean,
): { claimed?: Json } | undefined {
  const from = tree.thoughts[parents[0]]?.state;
  if (!task || !remark || from === undefined || drafts) return undefined;
  if (kind !== 'step' && ruling !== 'illegal') return undefined;
  const advance = task.problem.advance(from, text);
  return advance.legal ? undefined : advance;
}
