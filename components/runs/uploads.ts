import { useRouter } from 'next/navigation';
import { create } from 'zustand';
import { toast } from '@/components/ui';
import { api, ApiError } from '@/lib/client/http';
import { useRefreshRuns } from '@/lib/client/queries';
import { linkToRun } from '@/lib/client/run-link';
import type { WorkState } from '@/lib/client/use-work';
import { counted, joinPhrases, say, type Phrase, type Work } from '@/lib/core';
import type { FieldsPreview } from '@/lib/formats';

export type FieldPaths = FieldsPreview['map'];

export interface Imported {
  batch: string;
  runs: string[];
  warnings: Phrase[];
  fields?: { guessed: boolean };
}

/** A file whose fields a person may map. It has a batch if it has been imported already. */
export interface Upload {
  id: number;
  file: File;
  map: FieldPaths;
  batch?: string;
}

/** The files that wait for their form, and the last that was read by its fields. */
export const useUploads = create<{ asked: Upload[]; last?: Upload }>(() => ({ asked: [] }));
let lastId = 0;

/** The imports under way. They outlast the screen that started them. */
export const useImports = create<(WorkState & Pick<Upload, 'id' | 'file'>)[]>(() => []);

async function followed<T>(file: File, act: (work: Work) => Promise<T>): Promise<T> {
  const [id, stopping] = [++lastId, new AbortController()];
  const started = { id, file, isWorking: true, cancel: () => stopping.abort() };
  const onProgress: Work['onProgress'] = (progress) =>
    useImports.setState((all) => all.map((it) => (it.id === id ? { ...it, progress } : it)), true);
  useImports.setState((all) => [...all, started], true);
  try {
    return await act({ signal: stopping.signal, onProgress });
  } finally {
    useImports.setState((all) => all.filter((it) => it.id !== id), true);
  }
}

export function askAbout(upload: Upload): void {
  useUploads.setState(({ asked }) => ({ asked: [...asked.filter((it) => it !== upload), upload] }));
}

export function stopAsking(upload: Upload): void {
  useUploads.setState(({ asked }) => ({ asked: asked.filter((it) => it !== upload) }));
}

function queryOf(file: File, map: FieldPaths): URLSearchParams {
  const pairs = Object.entries(map).flatMap(([field, paths]) =>
    (paths.length > 0 ? paths : ['']).map((path) => ['map', `${field}=${path}`]),
  );
  return new URLSearchParams([['name', file.name], ...pairs]);
}

export function previewFieldsOf(file: File, map: FieldPaths, work?: Work): Promise<FieldsPreview> {
  return api.post(`/api/imports/preview?${queryOf(file, map)}`, file, undefined, work);
}

/** Without `announced`, an import that went as expected is left to speak for itself. */
export async function upload(
  file: File,
  map: FieldPaths = {},
  announced = true,
): Promise<Imported> {
  const imported = await followed(file, (work) =>
    api.post<Imported>(`/api/imports?${queryOf(file, map)}`, file, undefined, work),
  );
  const { batch, runs, warnings, fields } = imported;
  const last = { id: ++lastId, file, map, batch };
  if (fields) useUploads.setState({ last });
  if (!announced && warnings.length === 0) return imported;
  const check = { label: say('Check the fields', '检查字段'), act: () => askAbout(last) };
  const done = say(`Imported ${counted(runs.length, 'run')}.`, `已导入 ${runs.length} 次运行。`);
  const isOffered = fields && (warnings.length > 0 || runs.length === 1);
  toast(
    joinPhrases(done, ...warnings),
    warnings.length > 0 ? 'warn' : 'good',
    isOffered ? check : undefined,
  );
  return imported;
}

export function askForFile(file: File): void {
  askAbout({ id: ++lastId, file, map: {} });
}

/** A file that was refused gets the form, if it has rows whose fields could be put right there. */
export async function askForFields(file: File, error: unknown): Promise<boolean> {
  const isUnread = error instanceof ApiError && error.code === 'bad_input';
  const preview =
    isUnread &&
    (await followed(file, (work) => previewFieldsOf(file, {}, work)).catch(() => undefined));
  if (preview) askForFile(file);
  return Boolean(preview);
}

/** Opens what some files held: the one run, the one batch, or else the list of all runs. */
export function useShowImported(): (imported: Imported[]) => void {
  const router = useRouter();
  const refreshRuns = useRefreshRuns();
  return ([first, ...others]) => {
    refreshRuns();
    if (others.length > 0) router.push('/runs');
    else if (first?.runs.length === 1) router.push(linkToRun(first.runs[0]));
    else if (first) router.push(`/batches/${first.batch}`);
  };
}
