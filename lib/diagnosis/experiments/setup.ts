import { InputError, say, validate, type Run, type Work } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { isAboutScores } from '../causes';
import type { RunRecord } from '../examine';
import { USUAL_CONCURRENCY, type Limits } from '../grading/asker';
import type { Judge } from '../grading/judge';
import type { RunCache } from '../run-cache';
import {
  experimentRequestSchema,
  type Experiment,
  type Scope,
  type ExperimentTarget,
} from './experiment';
import { freeze, type FrozenRun } from './frozen';

export interface ExperimentSetup extends Pick<Experiment, 'name' | 'batch' | 'run' | 'scope'> {
  trial: Judge & Limits;
  targets: ExperimentTarget[];
}

/** Checks a request, and fixes the moments that it is about. */
export async function readExperimentRequest(
  given: unknown,
  workspace: Workspace,
  diagnoses: RunCache<RunRecord>,
  defaultModel: string,
  work?: Work,
): Promise<ExperimentSetup> {
  const request = validate(experimentRequestSchema, given);
  const scope = request.scope ?? (request.run === undefined ? 'batch' : 'run');
  const field = scope === 'run' ? 'run' : 'batch';
  const id = request[field];
  if (id === undefined)
    throw new InputError(say(`${field}: this is required.`, `${field}：此项必填。`));

  const run = scope === 'run' ? workspace.get(id) : undefined;
  const targets = run ? [{ run: id, at: run.seq }] : targetsIn(await diagnoses.of(id, work), scope);
  const { evaluator, budget = {}, concurrency = USUAL_CONCURRENCY } = request;
  const kind = evaluator.kind ?? usualKind(workspace.get(targets[0].run));
  return {
    ...{ batch: run ? run.batch : id, run: run?.id ?? null, scope, targets },
    ...(request.name && { name: request.name }),
    trial: {
      ...{ evaluator: { ...evaluator, kind }, budget, concurrency },
      model: evaluator.model ?? defaultModel,
    },
  };
}

function usualKind({ evaluator }: Run): string {
  return evaluator === 'none' || evaluator === 'human' ? 'score' : evaluator;
}

function targetsIn(records: RunRecord[], scope: Scope): ExperimentTarget[] {
  const targets = records.flatMap(({ run, finding, samples }): ExperimentTarget[] => {
    if (run.status !== 'ended') return [];
    if (scope === 'batch') return [{ run: run.id, at: run.seq }];
    const byScore = finding.is === 'lost' && isAboutScores(finding.cause);
    // A sample is picked by all of its steps, and not at one depth.
    if (byScore && samples) return [{ run: run.id, at: run.seq }];
    return byScore ? [{ run: run.id, at: run.seq, depth: finding.depth }] : [];
  });
  if (targets.length > 0) return targets;
  throw new InputError(
    scope === 'batch'
      ? say('batch: none of its runs has ended yet.', 'batch：还没有运行结束。')
      : say(
          'scope: no run of this batch was lost to a score or a tie. Try the whole batch.',
          'scope：这个批次没有因评分或平分而丢失的运行。可以试试整个批次。',
        ),
  );
}

/** With the truths of the log alone. Labels and rollouts are laid over the result as it is read. */
export function freezeTarget(
  workspace: Workspace,
  { run, at, depth }: ExperimentTarget,
): FrozenRun {
  const frozen = freeze(workspace, run, at, {});
  const groups = frozen.groups.filter((it) => depth === undefined || it.depth === depth);
  return { ...frozen, groups };
}
