import {
  costOf,
  emptyTally,
  PRACTICE_MODEL,
  sumUsage,
  usageOf,
  type Phrase,
  type Spending,
  type Tally,
} from '@/lib/core';
import { select, type Candidate } from './candidates';
import { causeSchema, type Cause } from './causes';
import { reportOnEvaluator, shareOf, type EvaluatorReport, type Share } from './evaluator-report';
import type { RunRecord } from './examine';
import type { Finding, Loss } from './finding';
import { countTruths, type TruthCounts } from './grounds';
import { headlineOf, remarksOn } from './headline';
import { reportOnSelection, type BestOfN, type SelectionCounts } from './selection/report';
import { groupedBy, rate, rateOf, type Rate } from './statistics';
import { reportOnTrials, type TrialsReport } from './trials/report';
import { reportOnThinking, type ThinkingReport } from './thinking/report';

export interface FailedRun extends Loss {
  run: string;
  /** The source's own id for an imported run. */
  label: string | null;
  input: string;
}

export interface Diagnosis {
  runs: number;
  solved: number;
  failures: FailedRun[];
  evaluator: EvaluatorReport;
  /** Null unless the runs are made of samples, and `bestOfN` unless some run has several. */
  selection: SelectionCounts | null;
  bestOfN: BestOfN | null;
  /** Null unless some runs are an agent's. */
  trials: TrialsReport | null;
  /** Null unless the runs are a model's thinking. */
  thinking: ThinkingReport | null;

  /** The answer in a sentence, and what else must be known to read it rightly. */
  headline: Phrase;
  remarks: Phrase[];
  /** Out of the runs that are known to have succeeded or failed. */
  solveRate: Rate;
  /** Ended runs that are not, because no key and no label judges them. The undecided are among them. */
  leftOut: number;
  /** Runs that are known to have failed, and have no cause yet. */
  unexplained: number;
  /** Runs that the answer key told which answers were wrong. */
  usedKey: number;
  /** Runs whose answer could not be compared with the expected one, and has no label. */
  undecided: number;
  /** Runs that are neither solved nor among the failures, by the reason. */
  undiagnosed: Record<Exclude<Finding['is'], 'lost' | 'solved'>, number>;
  /** Out of the failures, the most common first. */
  causes: ({ cause: Cause } & Rate)[];
  survival: {
    depth: number;
    /** Runs in which a viable thought was proposed at this depth, and in which one was kept. */
    runsProposed: Rate;
    runsKept: Rate;
    /** Out of the viable thoughts. */
    kept: Share;
  }[];
  /** Null unless the search went level by level. */
  ties: { cuts: Share; viable: Share } | null;
  candidates: {
    total: number;
    notSteps: Share;
    illegal: Share;
    incorrect: Share;
    repeats: Share;
    disputed: Share;
  };
  /** What took the places in the beam. Null when there was none. */
  beam: { places: number; notSteps: Share; illegal: Share; dead: Share; viable: Share } | null;
  truth: TruthCounts;
  /** For a data set's labelled solutions: how many there are, and how many have a wrong step. */
  labelled: { solutions: number; flawed: number } | null;
  /** What was not recorded is null. */
  cost: { total: Spending; byRole: ({ role: string } & Spending)[] | null };
  /** Some of it came from the practice model, a simulator. */
  simulated: boolean;
}

/** Runs that are still under way are counted, and otherwise left out. */
export function diagnose(all: readonly RunRecord[]): Diagnosis {
  const records = all.filter(({ run }) => run.status === 'ended');
  const candidates = records.flatMap((record) => record.candidates);
  const found = (is: Finding['is']): number => records.filter((it) => it.finding.is === is).length;
  const failures = records.flatMap((record) => failureOf(record) ?? []);
  const undecided = records.filter(
    ({ run, finding }) => finding.is === 'unchecked' && run.check?.verdict === 'unknown',
  ).length;
  const decided = records.filter((record) => record.decided);
  const sound = records.flatMap((record) => record.sound);
  const problems = new Map(records.map(({ run }) => [run.id, run.input]));

  const figures: Omit<Diagnosis, 'headline' | 'remarks'> = {
    runs: all.length,
    solved: found('solved'),
    failures,
    evaluator: reportOnEvaluator(candidates, (run) => problems.get(run) ?? run),
    ...reportOnSelection(records),
    trials: reportOnTrials(all.flatMap(({ trial }) => trial ?? [])),
    thinking: reportOnThinking(records),
    solveRate: rate(found('solved'), decided.length),
    leftOut: records.length - decided.length,
    unexplained: decided.filter(({ finding }) => finding.is === 'unknown').length,
    usedKey: records.filter(({ run }) => run.usesKey).length,
    undecided,
    undiagnosed: {
      alive: all.length - records.length + found('alive'),
      unchecked: found('unchecked'),
      unknown: found('unknown'),
    },
    causes: causeSchema.options
      .map((cause) => ({ cause, ...rateOf(failures, (failure) => failure.cause === cause) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count),
    survival: survivalOf(candidates, records.length),
    ties: tiesOf(candidates),
    candidates: {
      total: candidates.length,
      notSteps: shareOf(candidates, { truth: 'junk' }),
      illegal: shareOf(candidates, { truth: 'illegal' }),
      incorrect: shareOf(candidates, { group: 'incorrect' }),
      repeats: shareOf(candidates, { group: 'repeats' }),
      disputed: shareOf(candidates, { group: 'disputed' }),
    },
    beam: beamOf(candidates),
    truth: countTruths(candidates.map(({ verdicts }) => verdicts)),
    labelled:
      sound.length === 0
        ? null
        : { solutions: sound.length, flawed: sound.filter((it) => !it).length },
    cost: costsOf(all),
    simulated:
      all.some(({ run }) => run.simulated) ||
      candidates.some(({ verdicts }) => verdicts.viable?.model === PRACTICE_MODEL),
  };
  return {
    ...figures,
    headline:
      figures.trials?.headline ??
      figures.bestOfN?.headline ??
      figures.thinking?.headline ??
      headlineOf(figures),
    remarks: remarksOn(figures),
  };
}

export function failureOf({ run, finding }: RunRecord): FailedRun | undefined {
  if (run.status !== 'ended' || finding.is !== 'lost') return undefined;
  const { cause, depth, node, seq, why } = finding;
  return { run: run.id, label: run.label, input: run.input, cause, depth, node, seq, why };
}

function survivalOf(candidates: Candidate[], runs: number): Diagnosis['survival'] {
  const viable = select(candidates, { group: 'steps', truth: 'viable' });
  const runsOf = (some: Candidate[]): Rate => rate(new Set(some.map(({ run }) => run)).size, runs);
  return groupedBy(viable, ({ depth }) => depth).map(([depth, level]) => {
    const kept = shareOf(level, { group: 'kept', truth: 'viable', depth });
    const runsKept = runsOf(select(level, kept.thoughts));
    return { depth, runsProposed: runsOf(level), runsKept, kept };
  });
}

/** A cut is one level of one run where something was pruned. */
function tiesOf(candidates: Candidate[]): Diagnosis['ties'] {
  const pruned = candidates.filter(({ inBeam, fate }) => inBeam && fate !== 'kept');
  if (pruned.length === 0) return null;
  const levels = (some: Candidate[]): number =>
    new Set(some.map(({ run, depth }) => `${run} ${depth}`)).size;
  const thoughts = { group: 'tied' } as const;
  return {
    cuts: { ...rate(levels(select(pruned, thoughts)), levels(pruned)), thoughts },
    viable: shareOf(select(pruned, { truth: 'viable' }), { ...thoughts, truth: 'viable' }),
  };
}

function beamOf(candidates: Candidate[]): Diagnosis['beam'] {
  const places = select(candidates, { group: 'places' });
  if (places.length === 0) return null;
  const taken = (truth: Candidate['truth']): Share => shareOf(places, { group: 'places', truth });
  return {
    places: places.length,
    notSteps: taken('junk'),
    illegal: taken('illegal'),
    dead: taken('dead'),
    viable: taken('viable'),
  };
}

function costsOf(records: readonly RunRecord[]): Diagnosis['cost'] {
  const roles = new Map<string, Tally>();
  for (const [role, tally] of records.flatMap(({ byRole }) => Object.entries(byRole))) {
    const sum = roles.get(role) ?? emptyTally();
    for (const name of Object.keys(sum) as (keyof Tally)[]) sum[name] += tally[name];
    roles.set(role, sum);
  }
  const runs = records.map(({ run }) => run);
  const usage = sumUsage(runs.map((run) => run.usage));
  const cost = runs.reduce<number | null>(
    (sum, run) => (sum === null || run.cost === null ? null : sum + run.cost),
    0,
  );
  // Earlier versions stored 0 for a log that says nothing of its calls.
  const silent = usage.calls === 0 && runs.some(({ mode }) => mode !== 'driven');
  const orSilent = (figure: number | null): number | null => (silent && !figure ? null : figure);
  const byRole = [...roles].map(([role, it]) => ({ role, ...usageOf(it), cost: costOf(it) }));
  return {
    total: {
      calls: orSilent(usage.calls),
      inputTokens: orSilent(usage.inputTokens),
      outputTokens: orSilent(usage.outputTokens),
      cost: orSilent(cost),
    },
    byRole: byRole.length > 0 ? byRole : null,
  };
}
