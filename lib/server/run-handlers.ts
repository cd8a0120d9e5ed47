import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { commandSchema, validate, type CallRecord, type Run } from '@/lib/core';
import { listPins } from '@/lib/diagnosis';
import { eventStream } from './event-stream';
import { queryInt, readJsonBody, readQuery } from './requests';
import { json } from './responses';
import type { Call } from './route';

type RunCall = Call<{ id: string }>;

/** How long a command that asks the evaluator again waits, so that its reply has the new score. */
const RESCORE_WAIT_MS = 2000;

export const eventsQuery = z.object({
  after: queryInt.default(0),
  follow: z.stringbool().default(true),
  status: z.stringbool().default(false),
  pieces: z.stringbool().default(false),
});
export const renameSchema = z.strictObject({ name: z.string() });
export const momentQuery = z.object({ at: queryInt.optional() });
export const treeQuery = momentQuery.extend({ details: z.stringbool().default(false) });

export async function createRun({ host, request }: Call): Promise<Response> {
  return json(host.workspace.create(await readJsonBody(request)), 201);
}

export function getRun({ host, params }: RunCall): Run {
  return host.workspace.get(params.id);
}

export async function renameRun({ host, params, request }: RunCall): Promise<Run> {
  const { name } = validate(renameSchema, await readJsonBody(request));
  return host.workspace.rename(params.id, name);
}

export async function deleteRun({ host, params }: RunCall): Promise<{ deleted: string }> {
  // A pin outlives its run, so it takes in the last labels first.
  listPins(host.workspace);
  await host.workspace.delete(params.id);
  await host.analysis.forgetRun(params.id);
  return { deleted: params.id };
}

export function getTree({ host, params, query, work }: RunCall): Promise<Response> {
  return host.reports.onRun('tree', { run: params.id, ...readQuery(query, treeQuery) }, work);
}

export function getCall({ host, params }: Call<{ id: string; key: string }>): CallRecord {
  return host.workspace.call(params.id, params.key);
}

export function streamEvents({ host, params, query, request }: RunCall): Response {
  const { after, ...options } = readQuery(query, eventsQuery);
  // A browser reconnects to the same address, so the header is the later of the two.
  const lastSeen = request.headers.get('last-event-id');
  return eventStream(host.workspace, params.id, {
    after: lastSeen ? validate(queryInt, lastSeen, 'Last-Event-ID') : after,
    ...options,
  });
}

export async function commandRun({ host: { workspace }, params, request }: RunCall): Promise<Run> {
  const { id } = workspace.get(params.id);
  const command = validate(commandSchema, await readJsonBody(request));
  const run = workspace.command(id, command);
  const asksAgain = command.type === 'rescore' && command.score === undefined;
  if (!asksAgain || run.status === 'running') return run;
  await Promise.race([workspace.settled(id), sleep(RESCORE_WAIT_MS, null, { ref: false })]);
  return workspace.get(id);
}

export async function forkRun({ host, params, request }: RunCall): Promise<Response> {
  return json(host.workspace.fork(params.id, await readJsonBody(request)), 201);
}
