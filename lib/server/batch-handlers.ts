import type { BatchView } from '@/lib/core';
import { listPins } from '@/lib/diagnosis';
import { readJsonBody } from './requests';
import type { Call } from './route';

type BatchCall = Call<{ id: string }>;

export function getBatch({ host, params }: BatchCall): BatchView {
  return host.batches.get(params.id);
}

export async function commandBatch({ host, params, request }: BatchCall): Promise<BatchView> {
  return host.batches.commandInSlices(params.id, await readJsonBody(request));
}

export async function deleteBatch({ host, params }: BatchCall): Promise<{ deleted: string }> {
  // A pin outlives its run, so it takes in the last labels first.
  listPins(host.workspace);
  await host.analysis.forget(params.id, () => host.batches.delete(params.id));
  await host.workspace.store.sweep();
  return { deleted: params.id };
}
