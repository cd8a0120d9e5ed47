import { z } from 'zod';
import { combinationSchema, countWeights, type Tree } from '@/lib/core';
import type { RunRecord } from '../examine';
import { drawnSamples } from '../solutions';
import type { SampleSummary } from './samples';
import {
  bestRight,
  chooseSample,
  endsRight,
  entriesOf,
  waySchema,
  type SelectionPoint,
} from './ways';

/** `missed`: a right sample was passed over. `unwritten`: there was none. */
export const pickResultSchema = z.enum(['missed', 'unwritten', 'right']);
export type PickResult = z.infer<typeof pickResultSchema>;

export const pickQuerySchema = z.object({
  way: waySchema.default('best'),
  combine: combinationSchema.default('min'),
  n: z.coerce.number().int().min(1).optional().describe('All the samples, when left out.'),
  result: pickResultSchema.optional().describe('The first that has a problem, when left out.'),
});
export type PickQuery = z.infer<typeof pickQuerySchema>;

export interface ShownSample {
  /** Among the problem's samples, from 0. */
  place: number;
  node: number;
  answer: string | null;
  right: boolean | null;
  score: number | null;
  /** How many of the samples gave its answer, and the sum of their scores. */
  votes: number;
  weight: number;
  steps: { node: number; text: string; score: number | null }[];
  /** Its scores, when they are not one for each step. */
  parts: (number | null)[];
}

export interface PickedProblem {
  run: string;
  label: string | null;
  problem: string;
  expected: string | null;
  /** How many samples were chosen among. */
  samples: number;
  /** Null when the way chooses none, as when no sample gave an answer. */
  chosen: ShownSample | null;
  /** The right sample with the highest score, when the chosen one is not right. */
  missed: ShownSample | null;
}

/** The problems behind one point of the plot. */
export interface Picks {
  counts: Record<PickResult, number>;
  result: PickResult;
  problems: PickedProblem[];
}

/** Only the trees of the problems in this stretch are read. */
export function picksOf(
  records: readonly RunRecord[],
  { result: wanted, n = Infinity, ...way }: PickQuery,
  { offset, limit }: { offset: number; limit: number },
  treeOf: (record: RunRecord) => Tree,
): Picks {
  const choice = { ...way, n };
  const sorted: Record<PickResult, RunRecord[]> = { missed: [], unwritten: [], right: [] };
  for (const record of records) {
    if (record.run.status !== 'ended' || !record.samples?.hasKey) continue;
    sorted[resultOf(record.samples.samples, choice)].push(record);
  }
  const { missed, unwritten, right } = sorted;
  const result = wanted ?? pickResultSchema.options.find((it) => sorted[it].length > 0) ?? 'missed';
  const shown = sorted[result].slice(offset, offset + limit);
  return {
    counts: { missed: missed.length, unwritten: unwritten.length, right: right.length },
    result,
    problems: shown.map((record) => problemOf(record, treeOf(record), choice)),
  };
}

function resultOf(samples: SampleSummary[], choice: SelectionPoint): PickResult {
  if (endsRight(samples, choice)) return 'right';
  return bestRight(samples, choice) === undefined ? 'unwritten' : 'missed';
}

function problemOf(
  { run, samples: record }: RunRecord,
  tree: Tree,
  choice: SelectionPoint,
): PickedProblem {
  const samples = record?.samples ?? [];
  const solutions = drawnSamples(tree);
  const entries = entriesOf(samples, choice);
  const counts = countWeights(entries);
  const show = (place: number | undefined): ShownSample | null => {
    if (place === undefined) return null;
    const { node, right } = samples[place];
    const { steps, scores } = solutions[place];
    const byStep = scores.length === steps.length;
    const count = counts.find(({ voters }) => voters.includes(place));
    return {
      ...{ place, node, right, score: entries[place].score },
      answer: tree.thoughts[node].final?.answer || null,
      votes: count?.voters.length ?? 0,
      weight: count?.weight ?? 0,
      steps: steps.map(({ id, text }, i) => ({ node: id, text, score: byStep ? scores[i] : null })),
      parts: byStep ? [] : scores,
    };
  };
  const missed = resultOf(samples, choice) === 'missed' ? bestRight(samples, choice) : undefined;
  return {
    run: run.id,
    label: run.label,
    problem: tree.thoughts[0].text,
    expected: tree.thoughts.find(({ final }) => final?.expected)?.final?.expected ?? null,
    samples: entries.length,
    chosen: show(chooseSample(samples, choice)),
    missed: show(missed),
  };
}
