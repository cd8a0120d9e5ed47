import {
  combinationSchema,
  combine,
  groupAnswers,
  type Combination,
  type Problem,
  type Thought,
  type CheckVerdict,
} from '@/lib/core';
import type { Evidence } from '../finding';
import { drawnSamples } from '../solutions';
import { isLabelled } from '../truth';

/** What choosing needs of one sample. */
export interface SampleSummary {
  /** Its last thought. */
  node: number;
  /** Equal for answers that mean the same; null when it gave none. */
  group: number | null;
  /** Null when the checker cannot tell, or there is no key. */
  right: boolean | null;
  scores: Record<Combination, number | null>;
  /** It has several scores, so that how they combine can matter. */
  stepwise: boolean;
}

/** One problem's samples, in the order in which they were drawn. */
export interface Samples {
  samples: SampleSummary[];
  /** Something says which answers are right. */
  hasKey: boolean;
  /** The run's own options, which say how it chose. */
  options: { pick?: unknown; combine?: unknown };
  edited: boolean;
}

export function eachCombination<T>(make: (by: Combination) => T): Record<Combination, T> {
  const entries = combinationSchema.options.map((by) => [by, make(by)]);
  return Object.fromEntries(entries);
}

export function eachScore(scores: (number | null)[]): SampleSummary['scores'] {
  return eachCombination((by) => combine(scores, by));
}

/** How a run chose by its scores. A file says nothing of that, and is read by its lowest steps. */
export function choiceIn({ options }: Samples): { way: 'best' | 'weighted'; combine: Combination } {
  return {
    way: options.pick === 'weighted' ? 'weighted' : 'best',
    combine: combinationSchema.safeParse(options.combine).data ?? 'min',
  };
}

/** Null for a run that is not made of samples. */
export function samplesOf({ tree, task, truths }: Evidence, sampled: boolean): Samples | null {
  if (!sampled && !tree.thoughts.some(({ solution }) => solution)) return null;
  const solutions = drawnSamples(tree);
  if (solutions.length === 0) return null;
  const problem = task?.problem;
  const ends = solutions.map(({ steps }) => steps[steps.length - 1]);
  const groups = groupAnswers(meaningsOf(ends, problem), problem?.sameAnswer);
  const samples = solutions.map(({ scores, right }, place): SampleSummary => {
    const { id } = ends[place];
    const { viable } = truths[id];
    const byPerson = viable && isLabelled(viable) ? viable.value : null;
    return {
      node: id,
      group: groups[place],
      right: right ?? (groups[place] === null ? false : byPerson),
      scores: eachScore(scores),
      stepwise: scores.filter((score) => score !== null).length > 1,
    };
  });
  const isChecked = ({ group, right }: SampleSummary): boolean =>
    right === true || (group !== null && right === false);
  const { pick, combine: by } = tree.spec.options;
  return {
    samples,
    hasKey: samples.some(isChecked) || ends.some(({ final }) => final?.how) || canCheck(problem),
    options: { pick, combine: by },
    edited: tree.edits.length > 0,
  };
}

/** A run of our own stored each meaning. An imported one has only the answer. */
function meaningsOf(ends: Thought[], problem: Problem | undefined): (string | null)[] {
  const known = new Map<string, string>();
  return ends.map(({ final, meaning }) => {
    if (!final || final.answer === '' || meaning === null) return null;
    if (typeof meaning === 'string') return meaning;
    const { answer } = final;
    if (!known.has(answer)) known.set(answer, verdictOn(answer, problem)?.meaning ?? answer);
    return known.get(answer)!;
  });
}

/** Even where no sample gave an answer that could be checked. */
function canCheck(problem: Problem | undefined): boolean {
  return verdictOn('', problem)?.right === false;
}

/** A check that is not immediate, as of code, is not waited for. */
function verdictOn(answer: string, problem: Problem | undefined): CheckVerdict | undefined {
  const verdict = problem?.check(problem.sameAnswer ? `Answer: ${answer}` : answer);
  if (!(verdict instanceof Promise)) return verdict;
  verdict.catch(() => undefined);
  return undefined;
}
