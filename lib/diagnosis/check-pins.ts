import {
  completeSpec,
  costOf,
  inField,
  InputError,
  LogBuilder,
  makeCut,
  say,
  usageOf,
  type CutRule,
  type OpenTask,
  type Phrase,
  type Tree,
  type Usage,
} from '@/lib/core';
import type { Environment } from '@/lib/engine';
import { allLanded } from '@/lib/runner';
import { Asker, type Limits } from './grading/asker';
import { casesAmong, withStates } from './grading/cases';
import { judgeCases, planJudge, type Judge } from './grading/judge';
import { demandOf, type Pin } from './pin-file';
import { taskOf, truthsOf } from './truth';

/** `order`: its score does not settle the matter, and only its place in the list would. */
type Fault = 'score' | 'order' | 'unreadable';

interface PinResult {
  input: string;
  text: string;
  expect: Pin['expect'];
  demand: Phrase;
  score: number | null;
  passed: boolean;
  fault: Fault | null;
}

export interface PinCheck {
  passed: number;
  failed: number;
  results: PinResult[];
  usage: Usage;
  cost: number | null;
}

/** Scores each pin among its rivals. */
export async function checkPins(
  pins: Pin[],
  judge: Judge & Limits,
  environment: Environment,
): Promise<PinCheck> {
  // Every pin is read before the first call is paid for.
  const cases = pins.map((pin, index) => {
    const stored = inField(`pins.${index}`, () => treeOfPin(pin));
    const task = taskOf(stored.spec, environment.catalogue);
    const tree = task ? withStates(stored, task) : stored;
    const alike = pin.alike ?? alikeByOracle(pin, stored, task);
    return { pin, tree, alike, plan: planJudge(tree.spec, judge, environment) };
  });
  // No reply comes from the shared journal: a check is of the model as it is today.
  const asker = Asker.inMemory(judge);
  const results = await allLanded(
    cases.map(async ({ pin, tree, alike, plan }): Promise<PinResult> => {
      const { input, expect, node } = pin;
      const rivals = pin.rivals.map((id) => tree.thoughts[id]);
      const judged = await judgeCases(casesAmong(tree, rivals), { asker, plan });
      const scores = new Map(pin.rivals.map((id, index) => [id, judged[index].score]));
      const fault = faultOf(pin, new Set(alike), scores);
      return {
        ...{ input, text: tree.thoughts[node].text, expect, demand: demandOf(pin) },
        ...{ score: scores.get(node) ?? null, passed: fault === null, fault },
      };
    }),
  ).finally(() => asker.close());
  const passed = results.filter((result) => result.passed).length;
  const spent = { usage: usageOf(asker.spent), cost: costOf(asker.spent) };
  return { passed, failed: results.length - passed, results, ...spent };
}

/** A pin passes on its score alone: every tie and every unread rival counts against it. */
function faultOf(pin: Pin, alike: Set<number>, scores: Map<number, number | null>): Fault | null {
  const { node, rivals, rule, expect } = pin;
  const own = scores.get(node) ?? null;
  if (own === null) return 'unreadable';
  const others = rivals.filter((id) => id !== node && !alike.has(id));
  const peers = rivals.filter((id) => id !== node && alike.has(id));
  const unread = others.some((id) => scores.get(id) === null);
  const score = (id: number): number | null =>
    scores.get(id) ?? (expect === 'kept' && !alike.has(id) ? own : null);
  const cutRule: CutRule =
    'width' in rule ? { width: rule.width, ties: rule.keepTies ? 'keep-all' : 'order' } : rule;
  const holds = (entrants: number[]): boolean =>
    makeCut({ rule: cutRule, entrants }, score).kept.includes(node) === (expect === 'kept');
  const [late, early] = [
    [...others, node, ...peers],
    [...peers, node, ...others],
  ];
  const [worst, best] = expect === 'kept' ? [late, early] : [early, late];
  const drops = 'width' in rule && rule.width < rivals.length;
  const tellsNoneApart = drops && others.length > 0 && rivals.every((id) => score(id) === own);
  if (holds(worst) && !tellsNoneApart) return null;
  if (!tellsNoneApart && !holds(best) && !holds(rivals)) return 'score';
  return unread ? 'unreadable' : 'order';
}

/** A file of the first version does not say which rivals are alike, but its task may know. */
function alikeByOracle({ rivals, expect }: Pin, tree: Tree, task: OpenTask | undefined): number[] {
  const { truths } = truthsOf(tree, task);
  return rivals.filter((id) => truths[id].viable?.value === (expect === 'kept'));
}

export function treeOfPin({ task, input, language, thoughts, rivals, node }: Pin): Tree {
  if (!rivals.includes(node) || rivals.some((id) => id >= thoughts.length)) {
    throw new InputError(
      say(
        '"node" must be one of "rivals", and each of those the id of one of "thoughts".',
        'node 必须在 rivals 之中，而 rivals 必须都是 thoughts 中的编号。',
      ),
    );
  }
  const log = new LogBuilder();
  const spec = completeSpec({ task, input, language, strategy: '', model: '' });
  log.add({ type: 'config', spec, root: thoughts[0], source: { format: 'pins' } });
  log.add({ type: 'expand', node: 0, thoughts: thoughts.slice(1) });
  return log.tree;
}
