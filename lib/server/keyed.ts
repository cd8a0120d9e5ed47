import { createHash } from 'node:crypto';
import { KEY_HEADER, type Store } from '@/lib/core';
import { keyReused, once } from '@/lib/engine';
import { FILE_LIMITS } from '@/lib/formats';
import { tooLarge } from './requests';

/** Answers a request that changes something. If it has a key, a repeat gets the same answer. */
export async function answerOnce(
  store: Store,
  request: Request,
  answer: (request: Request) => Promise<Response>,
): Promise<Response> {
  const { method, url, headers, signal } = request;
  const key = headers.get(KEY_HEADER);
  if (key === null || method === 'GET' || method === 'HEAD') return answer(request);
  const { body, digest } = hashed(request);
  const { pathname, search } = new URL(url);
  const { text, sent, ...init } = await once(store, key, [method, pathname, search], async () => {
    const passed = { method, headers, signal, body, duplex: 'half' };
    const response = await answer(new Request(url, passed));
    const { status } = response;
    const text = await response.text();
    return { status, headers: [...response.headers], text, sent: await digest() };
  });
  if (sent !== (await digest())) throw keyReused();
  return new Response(text || null, init);
}

/** The body is hashed as the handler reads it, so none is held and each route keeps its own limit. */
function hashed(request: Request): { body: ReadableStream; digest(): Promise<string> } {
  const reader = request.body?.getReader();
  const hash = createHash('sha256');
  let size = 0;
  const next = async (): Promise<Uint8Array | undefined> => {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return undefined;
    if ((size += chunk.length) > FILE_LIMITS.bytes) throw tooLarge(FILE_LIMITS.bytes);
    hash.update(chunk);
    return chunk;
  };
  const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
    const chunk = await next();
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  };
  return {
    body: new ReadableStream({ pull }, { highWaterMark: 0 }),
    async digest() {
      while (await next());
      return hash.copy().digest('hex');
    },
  };
}
