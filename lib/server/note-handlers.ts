import {
  batchNotesOf,
  notesOf,
  setBatchNote,
  setRunNote,
  type BatchNotes,
  type Notes,
} from '@/lib/diagnosis/notes';
import { readJsonBody } from './requests';
import type { Call } from './route';

type CallOn = Call<{ id: string }>;

export function getRunNotes({ host: { workspace }, params }: CallOn): Notes {
  return notesOf(workspace.store, workspace.get(params.id).id);
}

export async function writeRunNote({ host, params, request }: CallOn): Promise<Notes> {
  const given = await readJsonBody(request);
  return setRunNote(host.workspace.store, host.workspace.get(params.id), given);
}

export function getBatchNotes({ host, params }: CallOn): BatchNotes {
  return batchNotesOf(host.workspace.store, host.batches.stored(params.id).id);
}

export async function writeBatchNote({ host, params, request }: CallOn): Promise<BatchNotes> {
  const given = await readJsonBody(request);
  return setBatchNote(host.workspace.store, host.batches.stored(params.id).id, given);
}
