import { createHash } from 'node:crypto';
import { KEY_HEADER, type Store } from '@/lib/core';
import { once } from '@/lib/engine';
import { FILE_LIMITS } from '@/lib/formats';
import { readBytes } from './requests';

/** Answers a request that changes something. If it has a key, a repeat gets the same answer. */
export async function answerOnce(
  store: Store,
  request: Request,
  answer: (request: Request) => Promise<Response>,
): Promise<Response> {
  const { method, url, headers, signal } = request;
  const key = headers.get(KEY_HEADER);
  if (key === null || method === 'GET' || method === 'HEAD') return answer(request);
  const body = (await readBytes(request, FILE_LIMITS.bytes)) as Uint8Array<ArrayBuffer>;
  const { pathname, search } = new URL(url);
  const asked = [method, pathname, search, createHash('sha256').update(body).digest('hex')];
  const { text, ...init } = await once(store, key, asked, async () => {
    const response = await answer(new Request(url, { method, headers, signal, body }));
    return { status: response.status, headers: [...response.headers], text: await response.text() };
  });
  return new Response(text || null, init);
}
