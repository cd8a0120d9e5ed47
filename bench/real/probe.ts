import type {
  Draft,
  Json,
  Model,
  Proposer,
  Run,
  SpecInput,
  Strategy,
  Thought,
  Tree,
} from '@/lib/core';
import {
  draftStep,
  endStep,
  expandAction,
  needsScore,
  openWorkspace,
  say,
  scoreStep,
  z,
} from '@/lib';

/** This checkout's library, or an older one's. */
export type Library = { openWorkspace: typeof openWorkspace };

/** One run of a spec on the model under test. */
export type Trial = (spec: Partial<SpecInput>) => Promise<{ run: Run; tree: Tree }>;

export const THIS_CHECKOUT: Library = { openWorkspace };
/** A reply that loops would otherwise decide how long the benchmark takes. */
export const REPLY_TOKENS = 256;

const named = (id: string) => ({ id, title: say(id, id), summary: say(id, id) });

/** Expands the root once, and scores the end of each line. */
const probe: Strategy = {
  ...named('probe'),
  options: z.strictObject({}),
  pseudocode: [],
  searches: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'keep',
  next(tree) {
    const [root, ...rest] = tree.thoughts;
    const why = say('The probe.', '探测。');
    if (root.expansions.length === 0) return { line: '', why, actions: [expandAction(tree, root)] };
    const unscored = rest.filter((it) => it.children.length === 0 && needsScore(tree, it));
    return unscored.length > 0 ? scoreStep(unscored) : endStep({ outcome: 'stopped', why });
  },
};

/** Proposes the lines of steps that it is given, so that every evaluator sees the same thoughts. */
const given: Proposer<{ lines: string[][] }> = {
  ...named('given'),
  options: z.strictObject({ lines: z.array(z.array(z.string())) }),
  async propose({ problem }, _, { lines }) {
    const drafts: Draft[] = [];
    // Lines that begin alike share those steps, or the second would be set aside as a repeat.
    const places = new Map<string, number>();
    for (const steps of lines) {
      let [state, after]: [Json, number[]?] = [problem.start];
      steps.forEach((step, i) => {
        const path = JSON.stringify(steps.slice(0, i + 1));
        const place =
          places.get(path) ?? drafts.push({ ...draftStep(problem, state, step, false), after }) - 1;
        places.set(path, place);
        [state, after] = [drafts[place].state ?? state, [place]];
      });
    }
    return { drafts };
  },
};

export function trialOn(library: Library, name: string, model: Model, concurrency = 4): Trial {
  const workspace = library.openWorkspace({
    models: { [name]: model },
    strategies: [probe],
    proposers: [given as Proposer],
  });
  return async (spec) => {
    const proposer = { maxTokens: REPLY_TOKENS, ...spec.proposer };
    const short = spec.evaluator?.kind === 'confidence';
    const evaluator = { maxTokens: short ? undefined : REPLY_TOKENS, ...spec.evaluator };
    const run = await workspace.run({ ...spec, model: name, proposer, evaluator, concurrency });
    if (run.status !== 'ended') throw new Error(`A run paused: ${run.notice}`);
    return { run, tree: workspace.tree(run.id) };
  };
}

/** A problem, with lines of steps to judge. */
export interface Case {
  task: string;
  input: string;
  lines: string[][];
}

/** The last thought of each line, as the evaluator judged it. */
export async function judged(
  trial: Trial,
  { task, input, lines }: Case,
  evaluator: SpecInput['evaluator'],
): Promise<Thought[]> {
  const proposer = { kind: 'given', lines };
  const { tree } = await trial({ task, input, strategy: 'probe', proposer, evaluator });
  return tree.thoughts.filter(({ children }) => children.length === 0);
}
