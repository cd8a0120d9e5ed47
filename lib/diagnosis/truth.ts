import { z } from 'zod';
import {
  isInputError,
  type Annotations,
  type Catalogue,
  type Label,
  type OpenTask,
  type RolloutCount,
  type RunSpec,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { checksOf, type Check } from './checks';
import { rate, type Rate } from './statistics';

/** The strongest first: where two sources disagree on whether a thought is viable, the earlier wins. */
export const truthSourceSchema = z.enum([
  'rule',
  'oracle',
  'outcome',
  'rollouts',
  'person',
  'dataset',
]);
export type TruthSource = z.infer<typeof truthSourceSchema>;

export interface TruthVerdict {
  value: boolean;
  source: TruthSource;
  /** The continuations of this thought that ended right, with their 95% interval. */
  rate?: Rate;
  /** Which model wrote them, where they are ours. */
  model?: string;
  /** The thought below it that was shown viable, when nothing was shown of this one itself. */
  via?: number;
}

/** Two questions, of which neither answers the other. Null is "nothing is known". */
export interface Truth {
  /** Can the right answer still be reached from it? */
  viable: TruthVerdict | null;
  /** Is the step itself right, whatever it leads to? */
  correct: TruthVerdict | null;
}

/**
 * `Truth.viable` in a word. `illegal` and `junk` are dead for a reason: the one breaks the rules,
 * or stands beneath a thought that does, and the other is not a step at all.
 */
export const viabilitySchema = z.enum(['viable', 'dead', 'illegal', 'junk', 'unknown']);
export type Viability = z.infer<typeof viabilitySchema>;

/** Both are indexed by thought id. */
export interface Truths {
  truths: Truth[];
  viability: Viability[];
}

/** The run's problem and oracle; undefined for an imported tree whose task is not known here. */
export function taskOf(spec: RunSpec, catalogue: Catalogue): OpenTask | undefined {
  try {
    return catalogue.tasks.find(({ id }) => id === spec.task)?.open(spec.input, spec.language);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

export function truthsOf(
  tree: Tree,
  task: OpenTask | undefined,
  known: Annotations = {},
  strategy?: Strategy,
): Truths {
  const checks = checksOf(tree, task, strategy?.drafts ?? false);
  const truths = new Array<Truth>(checks.length);
  /** For each thought, the strongest sign that something below it is viable. */
  const fromBelow = new Map<number, TruthVerdict>();

  for (const thought of tree.thoughts.toReversed()) {
    const { id, parents, kind } = thought;
    const viable = viableVerdict(thought, checks[id], fromBelow.get(id), known);
    truths[id] = { viable, correct: correctVerdict(thought, checks[id], known) };
    // A tally descends from every answer that it counts, the outvoted ones too.
    if (!viable?.value || kind === 'tally') continue;
    const { source, via = id, model } = viable;
    const inherited = { value: true, source, via, ...(source === 'rollouts' && { model }) };
    for (const parent of parents) {
      const other = fromBelow.get(parent);
      if (!other || strengthOf(inherited) >= strengthOf(other)) fromBelow.set(parent, inherited);
    }
  }
  return { truths, viability: truths.map(({ viable }, id) => inAWord(viable, checks[id])) };
}

function strengthOf({ source }: TruthVerdict): number {
  return -truthSourceSchema.options.indexOf(source);
}

/**
 * A proof comes before an opinion, and an opinion before a failure to find something: one right
 * continuation proves a thought viable, while any number of wrong ones only make it unlikely.
 */
function viableVerdict(
  { id, recorded }: Thought,
  { viable: checked }: Check,
  below: TruthVerdict | undefined,
  { labels, rollouts }: Annotations,
): TruthVerdict | null {
  if (checked && (checked.value || checked.source !== 'outcome')) return checked;
  const rolled = byRollouts(rollouts?.[id]);
  const reached = below && isProof(below) ? below : null;
  // A wrong answer that was later put right was not the end of its line.
  if (checked) return reached ?? checked;
  if (reached?.source === 'outcome') return { ...rolled, ...reached };
  if (rolled?.value) return rolled;
  const listed = byDataSet(recorded);
  const favourable = listed?.value ? listed : below;
  return reached ?? byPerson(labels?.[id]) ?? favourable ?? rolled ?? listed;
}

/** A person has seen the step, and the rules of free text read only its arithmetic. */
function correctVerdict(
  { id, recorded }: Thought,
  { breaksRule }: Check,
  { correctness }: Annotations,
): TruthVerdict | null {
  const labelled = byPerson(correctness?.[id]);
  if (labelled) return labelled;
  if (recorded?.correct !== undefined) return { value: recorded.correct, source: 'dataset' };
  return breaksRule ? { value: false, source: 'rule' } : null;
}

function byPerson(label: Label | undefined): TruthVerdict | null {
  return label ? { value: label === 'good', source: 'person' } : null;
}

function byRollouts(count: RolloutCount | undefined): TruthVerdict | null {
  if (!count) return null;
  const { right, total, model } = count;
  return { value: right > 0, source: 'rollouts', rate: rate(right, total), model };
}

function byDataSet({ successRate, rollouts }: Thought['recorded'] = {}): TruthVerdict | null {
  if (successRate === undefined) return null;
  const value = successRate > 0;
  if (rollouts === undefined) return { value, source: 'dataset' };
  const right = Math.max(Number(value), Math.round(successRate * rollouts));
  return { value, source: 'dataset', rate: rate(right, rollouts) };
}

/** Whether a verdict on viability is settled, so that no label and no rollout can change it. */
export function isProof(verdict: TruthVerdict | null): boolean {
  if (!verdict || verdict.source === 'person' || verdict.source === 'dataset') return false;
  return verdict.value || verdict.source !== 'rollouts';
}

/** Whether a person said so of this very thought. */
export function isLabelled(verdict: TruthVerdict | null): boolean {
  return verdict?.source === 'person' && verdict.via === undefined;
}

function inAWord(viable: TruthVerdict | null, { flaw }: Check): Viability {
  if (!viable) return 'unknown';
  return viable.value ? 'viable' : (isProof(viable) && flaw) || 'dead';
}

/** Whether nothing rules the thought out. */
export function isHopeful(viability: Viability): boolean {
  return viability === 'viable' || viability === 'unknown';
}

/** An answer that a checker judges, which no evaluator needs to. A passage of writing is not one. */
export function isCheckedAnswer({ kind, final }: Thought): boolean {
  return kind === 'tally' || (kind === 'answer' && typeof final?.right === 'boolean');
}

/** Whether the tree holds the task's states, which an imported one may not. */
export function hasStates({ thoughts }: Tree): boolean {
  return thoughts.every((it) => it.state !== undefined || it.ruling || it.kind === 'answer');
}
