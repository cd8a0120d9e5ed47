import type { MethodSpec } from '@/lib/core';
import { readScore } from '@/lib/reasoning';
import type { StepScore } from './examples';
import type { Tuning } from './setup';

type Options = Tuning['options'];
type Weights = Record<string, number>;

/** Where "likely" may lie between "impossible" and "sure". */
const LIKELY = [0, 0.05, 0.25, 0.5, 0.75, 1];
/** A criterion's weight is multiplied by these. It stays above 0, so the prompt stays the same. */
const FACTORS = [0.01, 0.3, 3, 100];

const OPTIONS = new Map([
  ['value', 'weights'],
  ['rubric', 'criteria'],
]);

export function hasWeights(kind: string): boolean {
  return OPTIONS.has(kind);
}

/** The option that holds the evaluator's weights, with them; none if it has no weights. */
export function weightsOf(evaluator: MethodSpec | undefined): Options {
  const name = OPTIONS.get(evaluator?.kind ?? '');
  const weights = name && (evaluator?.[name] as Weights | undefined);
  return weights ? { [name]: weights } : undefined;
}

/** The weights that differ from these in one place. */
export function neighboursOf(options: Options): Options[] {
  const { weights, criteria } = (options ?? {}) as { weights?: Weights; criteria?: Weights };
  const tidy = (weight: number): number => Number(weight.toPrecision(3));
  if (weights) {
    const { sure, impossible } = weights;
    const likely = LIKELY.map((share) => tidy(impossible + share * (sure - impossible)));
    return likely.map((it) => ({ weights: { ...weights, likely: it } }));
  }
  return Object.entries(criteria ?? {}).flatMap(([name, weight]) =>
    FACTORS.map((factor) => tidy(weight * factor))
      .filter((it) => it >= 0.001 && it <= 1000)
      .map((it) => ({ criteria: { ...criteria, [name]: it } })),
  );
}

/** The score that the evaluator would have given with other weights, from what its samples said. */
export function reweigher(
  evaluator: MethodSpec | undefined,
  options: Options,
): (step: StepScore) => number | null {
  const { weights, criteria } = (options ?? {}) as { weights?: Weights; criteria?: Weights };
  if (!weights && !criteria) return ({ score }) => score;
  const largest = Math.max(...Object.values(weights ?? {}));
  const valueOf = (label: string): number =>
    weights
      ? weights[label] / largest
      : weighMarks(marksIn(label, Object.keys(criteria!), Number(evaluator?.scale)), criteria!);
  const values = new Map<string, number>();
  const known = (label: string): number =>
    values.get(label) ?? values.set(label, valueOf(label)).get(label)!;
  return ({ score, labels = [] }) => {
    const mean = labels.reduce((sum, label) => sum + known(label), 0) / labels.length;
    return Number.isFinite(mean) ? Number(mean.toPrecision(12)) : score;
  };
}

/** A rubric's sample is labelled "feasibility 8, progress 6/10". */
function marksIn(label: string, names: string[], scale: number): [string, number][] {
  return names.flatMap((name): [string, number][] => {
    const figure = `, ${label}`.split(`, ${name} `).find((it, index) => index && /^[\d.]/.test(it));
    const value = figure && readScore(`Score: ${figure.split(', ')[0]}`, scale).value;
    return typeof value === 'number' ? [[name, value]] : [];
  });
}

function weighMarks(marks: [string, number][], criteria: Weights): number {
  const total = marks.reduce((sum, [name, value]) => sum + value * criteria[name], 0);
  return total / marks.reduce((sum, [name]) => sum + criteria[name], 0);
}
