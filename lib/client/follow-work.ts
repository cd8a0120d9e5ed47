import { WORK_HEADER, type Work, type WorkProgress } from '@/lib/core';

const POLL_MS = 300;

/** `fetch`, while the server is asked now and then how far it has come. Aborting cancels its work. */
export async function fetchFollowing(
  path: string,
  init: RequestInit,
  { signal = init.signal ?? undefined, onProgress }: Work,
): Promise<Response> {
  if (!onProgress) return fetch(path, { ...init, signal });
  const name = newKey();
  const headers = new Headers(init.headers);
  headers.set(WORK_HEADER, name);
  let isOver = false;
  const poll = async (): Promise<void> => {
    // If the server has gone, the request itself says so.
    const progress = await progressOf(name).catch(() => null);
    if (isOver) return;
    if (progress) onProgress(progress);
    timer = setTimeout(poll, POLL_MS);
  };
  let timer = setTimeout(poll, POLL_MS);
  try {
    return await fetch(path, { ...init, headers, signal });
  } finally {
    isOver = true;
    clearTimeout(timer);
  }
}

async function progressOf(name: string): Promise<WorkProgress | null> {
  const response = await fetch(`/api/work/${name}`, { cache: 'no-store' });
  return ((await response.json()) as { progress?: WorkProgress }).progress ?? null;
}

/** `crypto.randomUUID` is missing from a page that came over plain HTTP. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
