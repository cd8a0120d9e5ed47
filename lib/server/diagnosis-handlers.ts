import { z } from 'zod';
import { clip, InputError, say } from '@/lib/core';
import {
  addPin,
  causeSchema,
  CHANGES,
  finishSchema,
  listPins,
  pinFile,
  removePin,
  selectionSchema,
  setLabel,
  type Change,
  type Estimate,
  type Experiment,
  type Listing,
  type Rescored,
  type Sweep,
} from '@/lib/diagnosis';
import { planPaidJob } from './plan-of';
import { queryInt, readJsonBody, readQuery } from './requests';
import { download, json } from './responses';
import type { Call } from './route';

type CallOn = Call<{ id: string }>;

const PAGE = 50;
export const pageSchema = z.object({
  offset: queryInt.default(0),
  limit: queryInt.pipe(z.number().max(1000)).default(PAGE),
});

export const diagnosisQuery = z.object({
  failures: queryInt.optional().describe('List at most this many. The figures count them all.'),
});
export const outcomesQuery = z.object({
  cause: causeSchema.optional(),
  offset: queryInt.optional(),
  limit: queryInt.optional(),
});

export function diagnoseBatch({ host, params, query, work }: CallOn): Promise<Response> {
  const input = { batch: params.id, ...readQuery(query, diagnosisQuery) };
  return host.reports.onBatch('diagnosis', input, work);
}

export function listOutcomes({ host, params, query, work }: CallOn): Promise<Response> {
  const input = { batch: params.id, ...readQuery(query, outcomesQuery) };
  return host.reports.onBatch('outcomes', input, work);
}

export function listThoughts({ host, params, query, work }: CallOn): Promise<Response> {
  const [selection, page] = [readQuery(query, selectionSchema), readQuery(query, pageSchema)];
  return host.reports.onBatch('thoughts', { batch: params.id, selection, page }, work);
}

export function diagnoseRun({ host, params, work }: CallOn): Promise<Response> {
  return host.reports.onRun('runDiagnosis', { run: params.id }, work);
}

export async function labelThought(call: CallOn): Promise<Response> {
  setLabel(call.host.workspace, call.params.id, await readJsonBody(call.request));
  return diagnoseRun(call);
}

export async function replayBatch({ host, params, request, work }: CallOn): Promise<Response> {
  const input = { batch: params.id, settings: await readJsonBody(request) };
  return json(await host.workers.run('replay', input, work), 201);
}

export const sweepQuery = z.object({ finish: finishSchema });

export function getSweep({ host, params, query, work }: CallOn): Promise<Sweep | null> {
  return host.reports.read('sweep', { batch: params.id, ...readQuery(query, sweepQuery) }, work);
}

export function startSweep({ host, params, query, work }: CallOn): Promise<Sweep> {
  return host.analysis.sweeps.start(params.id, readQuery(query, sweepQuery).finish, work, {
    prepare: (batch, finish, work) => host.workers.run('prepareSweep', { batch, finish }, work),
    // One at a time, so that sweeps never take every thread.
    measure: (batch, finish, work) =>
      host.workers.run('measureSweep', { batch, finish }, { ...work, topic: 'sweeps' }),
  });
}

export async function pauseSweep(call: CallOn): Promise<Sweep | null> {
  await call.host.analysis.sweeps.pause(call.params.id, readQuery(call.query, sweepQuery).finish);
  return getSweep(call);
}

export const subjectQuery = z.object({ batch: z.string().optional(), run: z.string().optional() });

export async function listExperiments({ host, query, work }: Call): Promise<Experiment[]> {
  const subject = readQuery(query, subjectQuery);
  const all = host.analysis.experiments.listAsStored(subject);
  if (!all.some(({ result }) => result)) return all;
  const known = await host.reports.read('experiments', subject, work);
  // Only this thread knows that a job is pausing.
  return known.map((it) => (it.result ? it : (all.find(({ id }) => id === it.id) ?? it)));
}

export async function estimateExperiment(call: Call): Promise<Estimate> {
  return (await planPaidJob('experimentPlan', call)).estimate;
}

export async function createExperiment(call: Call): Promise<Response> {
  return json(call.host.analysis.experiments.begin(await planPaidJob('experimentPlan', call)), 201);
}

export function getExperiment({ host, params }: CallOn): Experiment {
  return host.analysis.experiments.get(params.id);
}

export async function commandExperiment({ host, params, request }: CallOn): Promise<Experiment> {
  return host.analysis.experiments.command(params.id, await readJsonBody(request));
}

export async function deleteExperiment({ host, params }: CallOn): Promise<{ deleted: string }> {
  await host.analysis.experiments.delete(params.id);
  return { deleted: params.id };
}

export const changeQuery = z.object({
  change: z.enum(Object.keys(CHANGES) as [Change]).default('all'),
});

export function listRescored({ host, params, query, work }: CallOn): Promise<Listing<Rescored>> {
  const input = {
    id: params.id,
    ...readQuery(query, changeQuery),
    page: readQuery(query, pageSchema),
  };
  return host.reports.read('rescored', input, work);
}

/** The regression set, as the file that `check-pins` reads. */
export function getPins({ host }: Call): Response {
  const text = `${JSON.stringify(pinFile(listPins(host.workspace)), null, 2)}\n`;
  return download(text, 'thoughtscope-pins.json', 'application/json');
}

export async function createPin({ host, request }: Call): Promise<Response> {
  return json(addPin(host.workspace, await readJsonBody(request)), 201);
}

export function deletePin({ host, params }: CallOn): { deleted: string } {
  if (!removePin(host.workspace, params.id)) {
    const shown = clip(params.id, 60);
    throw new InputError(say(`There is no pin "${shown}".`, `没有固定项“${shown}”。`), 'not_found');
  }
  return { deleted: params.id };
}
