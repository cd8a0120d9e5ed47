import { z } from 'zod';
import { phraseSchema } from '@/lib/core';
import type { RunRecord } from '../examine';
import { byProblem, intervalByProblem, type Statistic } from '../grading/intervals';
import { groupedRate, rateSchema } from '../statistics';
import { thinkingCautions, findingsOn, thinkingHeadline } from './sentences';
import { GROUPS, traceRowSchema, type Group } from './traces';

export const TRACE_MEASURES = ['length', 'backtracks', 'checks', 'loops'] as const;
export type TraceMeasure = (typeof TRACE_MEASURES)[number];

const interval = z.tuple([z.number(), z.number()]).nullable();
const estimate = z.object({ value: z.number().nullable(), interval });
const byMeasure = <T extends z.ZodType>(figure: T) => z.record(z.enum(TRACE_MEASURES), figure);
const saving = z.object({
  traces: z.int().describe('Those that had such an answer to stop at.'),
  characters: z.int(),
  tokens: z.int(),
  share: estimate.describe('Of the characters of all compared traces.'),
  right: rateSchema.describe('The compared traces that would then have ended right.'),
});

export const thinkingReportSchema = z.object({
  headline: phraseSchema,
  findings: z.array(phraseSchema),
  cautions: z.array(phraseSchema),
  unit: z.enum(['tokens', 'characters']).describe('Of `length`.'),
  estimated: z.boolean().describe('Some tokens are estimated from the text.'),
  right: rateSchema.describe(
    'Out of the compared traces: those that are whole and can be checked.',
  ),
  groups: z.record(
    z.enum([...GROUPS, 'all']),
    z.object({ traces: z.int(), means: byMeasure(estimate) }),
  ),
  differences: byMeasure(estimate).describe(
    'Wrong minus right. The four intervals hold together at 95%.',
  ),
  atFirstRight: saving.describe('Stopping at the first right answer, which takes the key.'),
  atFirstAnswer: saving.describe('Stopping at the first candidate answer, right or wrong.'),
  traces: z.array(traceRowSchema.extend({ run: z.string(), label: z.string().nullable() })),
});
export type ThinkingReport = z.infer<typeof thinkingReportSchema>;
export type ListedTrace = ThinkingReport['traces'][number];
export type MeanEstimate = z.infer<typeof estimate>;

type Row = ListedTrace & { problem: string };

/** With fewer problems on one side, leaving one out says little of how a difference varies. */
const FEWEST_ON_A_SIDE = 5;

/** A summary is not as long as its thinking, so only whole thinking is compared. */
export function isCompared({ group, shown }: ListedTrace): boolean {
  return group !== null && shown === 'all';
}

export function measureOf(
  trace: ListedTrace,
  measure: TraceMeasure,
  unit: ThinkingReport['unit'],
): number {
  return trace[measure === 'length' ? unit : measure];
}

/** Null for a batch with no thinking. Traces of one problem are related, and count so in intervals. */
export function reportOnThinking(records: readonly RunRecord[]): ThinkingReport | null {
  const rows = records.flatMap(({ run, traces }) =>
    traces.map((it): Row => ({ ...it, run: run.id, label: run.label, problem: run.input })),
  );
  if (rows.every(({ shown }) => shown === 'none')) return null;
  const whole = rows.filter(({ shown }) => shown === 'all');
  const compared = rows.filter(isCompared);
  const estimated = whole.some((it) => it.estimated);
  const unit = estimated || whole.length === 0 ? 'characters' : 'tokens';
  const problems = byProblem(compared);
  const each = (
    figure: (measure: TraceMeasure) => MeanEstimate,
  ): Record<TraceMeasure, MeanEstimate> =>
    Object.fromEntries(TRACE_MEASURES.map((it) => [it, figure(it)])) as Record<
      TraceMeasure,
      MeanEstimate
    >;
  const meanOf = (measure: TraceMeasure, group?: Group): Statistic<Row[]> => {
    const counts = (it: Row): number => Number(!group || it.group === group);
    return ratio((it) => counts(it) * measureOf(it, measure, unit), counts);
  };
  const groupOf = (some: Row[]): ThinkingReport['groups']['all'] => ({
    traces: some.length,
    means: each((measure) => estimateOf(byProblem(some), meanOf(measure))),
  });
  const [right, wrong, unanswered] = GROUPS.map((is) => compared.filter((it) => it.group === is));
  const isEnough = [right, wrong].every((it) => byProblem(it).length >= FEWEST_ON_A_SIDE);

  const differences = each((measure) => {
    const gap: Statistic<Row[]> = (some) => {
      const [from, to] = [meanOf(measure, 'right')(some), meanOf(measure, 'wrong')(some)];
      return from === null || to === null ? null : to - from;
    };
    const reach = isEnough ? intervalByProblem(problems, gap, 0.05 / TRACE_MEASURES.length) : null;
    return { value: gap(problems), interval: reach?.some(Boolean) ? reach : null };
  });
  const savingOf = (left: (it: Row) => Row['afterRight'], isRight: (it: Row) => boolean) => ({
    traces: compared.filter(left).length,
    characters: sum(compared, (it) => left(it)?.characters ?? 0),
    tokens: sum(compared, (it) => left(it)?.tokens ?? 0),
    share: estimateOf(
      problems,
      ratio(
        (it) => left(it)?.characters ?? 0,
        (it) => it.characters,
      ),
      1,
    ),
    right: groupedRate(problems.map((some) => some.map(isRight))),
  });
  const figures = {
    ...{ unit, estimated, differences },
    right: groupedRate(problems.map((some) => some.map(({ group }) => group === 'right'))),
    groups: {
      ...{ right: groupOf(right), wrong: groupOf(wrong) },
      ...{ unanswered: groupOf(unanswered), all: groupOf(whole) },
    },
    atFirstRight: savingOf(
      (it) => it.afterRight,
      (it) => it.afterRight !== null || it.group === 'right',
    ),
    atFirstAnswer: savingOf(
      (it) => it.first,
      (it) => (it.first ? it.first.right === true : it.group === 'right'),
    ),
    traces: rows.map(({ problem, ...trace }) => trace),
  } as const satisfies Partial<ThinkingReport>;
  return {
    headline: thinkingHeadline(figures),
    findings: findingsOn(figures),
    cautions: thinkingCautions(figures),
    ...figures,
  };
}

function sum(rows: readonly Row[], of: (row: Row) => number): number {
  return rows.reduce((total, row) => total + of(row), 0);
}

function ratio(above: (row: Row) => number, below: (row: Row) => number): Statistic<Row[]> {
  return (problems) => {
    const rows = problems.flat();
    const total = sum(rows, below);
    return total === 0 ? null : sum(rows, above) / total;
  };
}

/** Where all the traces agree, the jackknife gives a point, which is no interval. */
function estimateOf(problems: Row[][], statistic: Statistic<Row[]>, most = Infinity): MeanEstimate {
  const [low = 0, high = 0] = intervalByProblem(problems, statistic) ?? [];
  const reach: MeanEstimate['interval'] =
    high > low ? [Math.max(0, low), Math.min(most, high)] : null;
  return { value: statistic(problems), interval: reach };
}
