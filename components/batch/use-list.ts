import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { z } from 'zod';
import { useDraft, type SavedDraft } from '@/lib/client/draft';
import { request } from '@/lib/client/http';
import { examplesOf } from '@/lib/client/setup';
import type { Language, Task } from '@/lib/core';
import { listOptionsSchema, type ListOptions, type ListPreview } from '@/lib/formats';
import { asList } from '@/lib/formats/lists/example-list';

const typedSchema = z.object({ text: z.string(), options: listOptionsSchema });
const TYPING_MS = 250;

interface Upload {
  file: File;
  /** Tells two choices of one file apart, since it may have been edited between them. */
  chosenAt: number;
  /** By task, because each task has its own roles. */
  options: Record<string, ListOptions>;
}

export interface ListInHand {
  draft: SavedDraft<z.infer<typeof typedSchema>>;
  text: string;
  file?: File;
  options: ListOptions;
  setText(text: string): void;
  setFile(file?: File): void;
  setOptions(options: ListOptions): void;
  /** The list's part of a request for a batch. */
  body(): Promise<object>;
  preview?: ListPreview;
  /** The preview is of the list as it was a moment ago. */
  stale: boolean;
  error: Error | null;
}

/** A typed or uploaded list, what was said about it, and how the server reads it. */
export function useList(task: Task, language: Language, given?: File): ListInHand {
  const draft = useDraft(`batch-list:${task.id}`, typedSchema);
  const [upload, setUpload] = useState(() => uploadOf(given));
  const examples = examplesOf(task, language).slice(0, 4);
  const text = draft.value?.text ?? asList(examples.map(({ input }) => input));
  const options = (upload ? upload.options[task.id] : draft.value?.options) ?? {};
  const body = async (): Promise<object> => ({
    ...options,
    ...(upload ? { file: await asBase64(upload.file) } : { text }),
  });

  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['list', task.id, language, upload?.chosenAt ?? text, options],
    async queryFn({ signal }): Promise<ListPreview> {
      await new Promise((rested) => setTimeout(rested, TYPING_MS));
      const response = await request('/api/batches/preview', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ spec: { task: task.id, language }, ...(await body()) }),
        signal,
      });
      return response.json();
    },
    placeholderData: keepPreviousData,
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });

  function setText(next: string): void {
    // Roles outlive an edit below the first line. What was said of the values does not.
    const { map, header, delimiter } =
      next.split('\n', 1)[0] === text.split('\n', 1)[0] ? options : ({} as ListOptions);
    draft.set({ text: next, options: { map, header, delimiter } });
  }
  function setOptions(next: ListOptions): void {
    if (upload) setUpload({ ...upload, options: { ...upload.options, [task.id]: next } });
    else draft.set({ text, options: next });
  }
  return {
    ...{ draft, text, file: upload?.file, options, body, setText, setOptions },
    setFile: (file) => setUpload(uploadOf(file)),
    ...{ preview: error ? undefined : data, stale: isPlaceholderData, error },
  };
}

function uploadOf(file?: File): Upload | undefined {
  return file && { file, chosenAt: Date.now(), options: {} };
}

/** The server reads the bytes, so a list in any encoding comes out the same. */
function asBase64(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () =>
      resolve({ name: file.name, base64: String(reader.result).split(',').pop() ?? '' });
    reader.readAsDataURL(file);
  });
}
