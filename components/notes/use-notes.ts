import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useMemo } from 'react';
import { api } from '@/lib/client/http';
import type { ReportName } from '@/lib/core';
import type { BatchNotes, Notes } from '@/lib/diagnosis/notes';

export type NoteTarget = { node: number } | { report: ReportName };

export interface Notebook extends Notes, Partial<Pick<BatchNotes, 'inRuns'>> {
  /** Names the run or the batch, for drafts. */
  path: string;
  /** Missing where nothing may be changed. Blank text removes the note. */
  write?(target: NoteTarget, text: string): Promise<void>;
}

/** The notes of the run or the batch at `path`. Null until they have arrived. */
export function useNotes(path: string, readOnly: boolean): Notebook | null {
  const client = useQueryClient();
  const { data } = useQuery({
    queryKey: ['notes', path],
    queryFn: () => api.get<Notes>(`${path}/notes`),
  });
  return useMemo(() => {
    const write: Notebook['write'] = async (target, text) => {
      const notes = await api.post<Notes>(`${path}/notes`, { ...target, text });
      await client.cancelQueries({ queryKey: ['notes', path] });
      client.setQueryData(['notes', path], notes);
    };
    return data ? { ...data, path, write: readOnly ? undefined : write } : null;
  }, [client, data, path, readOnly]);
}
