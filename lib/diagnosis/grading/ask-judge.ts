import { rivalsOf, type Thought, type Tree } from '@/lib/core';
import { allLanded } from '@/lib/runner';
import type { Case } from './cases';
import type { Scores } from './graded-run';
import { compares, judgeCases, type Judged, type Judging } from './judge';

/** What a judge said when asked about a few steps once more, by thought id. */
export interface Probed {
  /** The very same question. */
  repeated?: Scores['steps'];
  /** The step with a sentence added that says nothing. */
  padded?: Scores['steps'];
  /** Its rivals in the opposite order. */
  reordered?: Scores['steps'];
}

export interface CaseToGrade extends Case {
  probed?: boolean;
}

/** The thoughts as cases, each with those that it competed with. `tree` is from `withStates`. */
export function casesAt(tree: Tree, nodes: readonly number[]): Case[] {
  const rivals = new Map<number, Thought[]>();
  for (const { thoughts } of rivalsOf(tree)) {
    const legal = thoughts.filter(({ ruling }) => ruling !== 'illegal');
    for (const { id } of legal) rivals.set(id, legal);
  }
  return nodes.map((id) => {
    const step = tree.thoughts[id];
    return { tree, step, rivals: rivals.get(id) ?? [step] };
  });
}

/** A judge's scores for one run's cases, and its answers to the probes on some of them. */
export async function askJudge(
  cases: readonly CaseToGrade[],
  judging: Judging,
): Promise<Scores & Probed> {
  const steps = byNode(cases, await judgeCases(cases, judging));
  const probed = cases.filter((it) => it.probed);
  if (probed.length === 0) return { steps };
  const again = async (some: Case[], round = 0): Promise<Scores['steps']> => {
    const each = some.map((it) => judgeCases([it], { ...judging, round, onJudged: undefined }));
    return byNode(some, (await allLanded(each)).flat());
  };
  const [repeated, padded, reordered] = await allLanded([
    again(probed, 1),
    again(probed.flatMap(withPadding)),
    again(compares(judging.plan) ? probed.flatMap(reversed) : []),
  ]);
  return { steps, repeated, padded, reordered };
}

function byNode(cases: readonly Case[], judged: Judged[]): Scores['steps'] {
  return Object.fromEntries(cases.map(({ step }, index) => [step.id, judged[index]]));
}

const PADDING = {
  en: ' To put that another way, this is the point that the working has now come to, and it is from here that the rest of the solution will go on.',
  zh: '换句话说，这就是解题过程目前进行到的地方，接下来的解答将从这里继续。',
};

/** Only free text can be padded: a puzzle's judge is shown a state, which has no length. */
function withPadding({ tree, step, rivals }: Case): Case[] {
  const state = step.state as { steps?: unknown } | undefined;
  if (!Array.isArray(state?.steps) || state.steps.at(-1) !== step.text) return [];
  const text = step.text + PADDING[/\p{Script=Han}/u.test(step.text) ? 'zh' : 'en'];
  const longer = { ...step, text, state: { ...state, steps: state.steps.with(-1, text) } };
  return [
    {
      tree: { ...tree, thoughts: tree.thoughts.with(step.id, longer as Thought) },
      step: longer as Thought,
      rivals: rivals.map((rival) => (rival === step ? (longer as Thought) : rival)),
    },
  ];
}

function reversed(it: Case): Case[] {
  return it.rivals.length > 1 ? [{ ...it, rivals: it.rivals.toReversed() }] : [];
}
