import { z } from 'zod';
import { InputError, say, validate, type LocalModelsView, type LocalPlan } from '@/lib/core';
import { readJsonBody } from './requests';
import type { Call } from './route';

const name = z.string().trim().min(1).max(1000);
export const localPlanRequestSchema = z.strictObject({ name: name.optional() });
export const localSetupRequestSchema = z.strictObject({ name });

export function describeLocalModels({ host, visitor }: Call): LocalModelsView {
  if (visitor === 'owner') return host.local.describe();
  const why = say('A viewer may not see this machine’s files.', '查看者不能查看本机的文件。');
  throw new InputError(why, 'forbidden');
}

export async function planLocalModel({ host, request }: Call): Promise<LocalPlan> {
  return host.local.plan(validate(localPlanRequestSchema, await readJsonBody(request)).name);
}

/** It answers at once. The outcome, an error too, appears in the view's `setup`. */
export async function setUpLocalModel({ host, request }: Call): Promise<LocalModelsView> {
  void host.local.start(validate(localSetupRequestSchema, await readJsonBody(request)).name);
  return host.local.describe();
}

export async function stopLocalSetup({ host }: Call): Promise<LocalModelsView> {
  await host.local.stop();
  return host.local.describe();
}

export async function removeLocalModel({
  host,
  params,
}: Call<{ id: string }>): Promise<LocalModelsView> {
  await host.local.remove(params.id);
  return host.local.describe();
}
