import { sumUsage, type Run, type SpecInput } from '@/lib/core';
import { groupedRate, type Rate } from '@/lib/diagnosis/statistics';
import { Workspace } from '@/lib/engine';

/** One run of one arm, on one problem and seed. */
export interface ArmRun {
  arm: number;
  input: string;
  seed: number;
  run: Run;
}

export interface TrialPlan {
  /** The set-ups to compare. */
  arms: Omit<SpecInput, 'input'>[];
  inputs: string[];
  seeds: number[];
  /** Runs a spec until it rests. The default keeps nothing of the run. */
  run?(spec: SpecInput): Promise<Run>;
  /** Once it is aborted no further run starts, and the trials so far are the result. */
  signal?: AbortSignal;
  onProgress?(trials: readonly ArmRun[]): void;
}

/** An arm's results. The amounts are means for one run, and null when they are unknown. */
export interface ArmSummary {
  solved: Rate;
  calls: number;
  tokens: number | null;
  cost: number | null;
}

/** Work goes on for this long before the page gets a turn. */
const SLICE_MS = 30;

/** Every arm meets a problem before the next problem starts, so a part of the results is fair too. */
export async function runTrials(plan: TrialPlan): Promise<ArmRun[]> {
  const { arms, inputs, seeds, run = (spec) => new Workspace().run(spec) } = plan;
  const trials: ArmRun[] = [];
  let sliceStart = Date.now();
  for (const seed of seeds) {
    for (const input of inputs) {
      for (const [arm, spec] of arms.entries()) {
        if (plan.signal?.aborted) return trials;
        trials.push({ arm, input, seed, run: await run({ ...spec, input, seed }) });
        plan.onProgress?.(trials);
        if (Date.now() - sliceStart < SLICE_MS) continue;
        await new Promise((resume) => setTimeout(resume));
        sliceStart = Date.now();
      }
    }
  }
  return trials;
}

/**
 * Seeds on one problem tend to agree, and the interval allows for that. An answer that the checker
 * cannot tell is neither solved nor failed, and is left out.
 */
export function solvedRate(
  trials: readonly ArmRun[],
  counts: (run: Run) => boolean = () => true,
): Rate {
  const byProblem = new Map<string, boolean[]>();
  for (const { input, run } of trials) {
    if (run.check?.verdict === 'unknown') continue;
    const tries = byProblem.get(input) ?? [];
    tries.push(run.outcome === 'solved' && counts(run));
    byProblem.set(input, tries);
  }
  return groupedRate([...byProblem.values()]);
}

export function summariseArm(trials: readonly ArmRun[], arm: number): ArmSummary {
  const own = trials.filter((trial) => trial.arm === arm);
  const runs = own.map(({ run }) => run);
  const mean = (sum: number): number => sum / (runs.length || 1);
  const { calls, inputTokens, outputTokens } = sumUsage(runs.map(({ usage }) => usage));
  const priced = runs.every(({ cost }) => cost !== null);
  return {
    solved: solvedRate(own),
    calls: mean(calls ?? 0),
    tokens: inputTokens === null || outputTokens === null ? null : mean(inputTokens + outputTokens),
    cost: priced ? mean(runs.reduce((sum, { cost }) => sum + (cost ?? 0), 0)) : null,
  };
}
