import { z } from 'zod';
import { clip, InputError, say } from '@/lib/core';
import {
  addPin,
  CHANGES,
  finishSchema,
  listPins,
  pinFile,
  removePin,
  selectionSchema,
  setLabel,
  type Change,
  type Diagnosis,
  type Estimate,
  type Experiment,
  type ListedCandidate,
  type Listing,
  type Rescored,
  type RunDiagnosis,
  type Sweep,
} from '@/lib/diagnosis';
import { queryInt, readJson, readQuery } from './requests';
import { download, json } from './responses';
import type { Call } from './route';

type CallOn = Call<{ id: string }>;

const PAGE = 50;
export const pageSchema = z.object({
  offset: queryInt.default(0),
  limit: queryInt.pipe(z.number().max(1000)).default(PAGE),
});

function pageOf<T>(all: T[], query: URLSearchParams): Listing<T> {
  const { offset, limit } = readQuery(query, pageSchema);
  return { total: all.length, thoughts: all.slice(offset, offset + limit) };
}

export function diagnoseBatch({ host, params }: CallOn): Promise<Diagnosis> {
  return host.analysis.diagnose(params.id);
}

export async function listThoughts(call: CallOn): Promise<Listing<ListedCandidate>> {
  const { host, params, query } = call;
  return pageOf(await host.analysis.thoughts(params.id, readQuery(query, selectionSchema)), query);
}

export function diagnoseRun({ host, params }: CallOn): RunDiagnosis {
  return host.analysis.diagnoseRun(params.id);
}

export async function labelThought({ host, params, request }: CallOn): Promise<RunDiagnosis> {
  setLabel(host.workspace, params.id, await readJson(request));
  return host.analysis.diagnoseRun(params.id);
}

export async function replayBatch({ host, params, request }: CallOn): Promise<Response> {
  return json(await host.analysis.replay(params.id, await readJson(request)), 201);
}

export const sweepQuery = z.object({ finish: finishSchema });

export function getSweep({ host, params, query }: CallOn): Sweep | null {
  return host.analysis.sweeps.get(
    host.batches.get(params.id).id,
    readQuery(query, sweepQuery).finish,
  );
}

export function startSweep({ host, params, query }: CallOn): Promise<Sweep> {
  return host.analysis.sweeps.start(
    host.batches.get(params.id).id,
    readQuery(query, sweepQuery).finish,
  );
}

export const subjectQuery = z.object({ batch: z.string().optional(), run: z.string().optional() });

export function listExperiments({ host, query }: Call): Experiment[] {
  return host.analysis.experiments.list(readQuery(query, subjectQuery));
}

export async function estimateExperiment({ host, request }: Call): Promise<Estimate> {
  return host.analysis.experiments.estimate(await readJson(request), host.defaultModel);
}

export async function createExperiment({ host, request }: Call): Promise<Response> {
  return json(
    await host.analysis.experiments.create(await readJson(request), host.defaultModel),
    201,
  );
}

export function getExperiment({ host, params }: CallOn): Experiment {
  return host.analysis.experiments.get(params.id);
}

export async function commandExperiment({ host, params, request }: CallOn): Promise<Experiment> {
  return host.analysis.experiments.command(params.id, await readJson(request));
}

export async function deleteExperiment({ host, params }: CallOn): Promise<{ deleted: string }> {
  await host.analysis.experiments.delete(params.id);
  return { deleted: params.id };
}

export const changeQuery = z.object({
  change: z.enum(Object.keys(CHANGES) as [Change]).default('all'),
});

export function listRescored({ host, params, query }: CallOn): Listing<Rescored> {
  const { change } = readQuery(query, changeQuery);
  return pageOf(host.analysis.experiments.thoughts(params.id, change), query);
}

/** The regression set, as the file that `check-pins` reads. */
export function getPins({ host }: Call): Response {
  const text = `${JSON.stringify(pinFile(listPins(host.workspace)), null, 2)}\n`;
  return download(text, 'thoughtscope-pins.json', 'application/json');
}

export async function createPin({ host, request }: Call): Promise<Response> {
  return json(addPin(host.workspace, await readJson(request)), 201);
}

export function deletePin({ host, params }: CallOn): { deleted: string } {
  if (!removePin(host.workspace, params.id)) {
    const shown = clip(params.id, 60);
    throw new InputError(say(`There is no pin "${shown}".`, `没有固定项“${shown}”。`), 'not_found');
  }
  return { deleted: params.id };
}
