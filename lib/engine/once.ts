import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { InputError, KEY_HEADER, say, type Json, type Store } from '@/lib/core';

const KIND = 'request';
const KEPT_MS = 24 * 3600_000;
const SWEEP_MS = 3600_000;
const POLL_MS = 20;
const KEY_LENGTH = 255;

/** What is stored under a key. It has no `done` from before the work starts until that ends. */
type Entry = { asked: string; at: number; done?: { result?: Json } };

/**
 * Does `act` once for a key, and gives every later request with that key the first one's result.
 * The key is in the store, so it holds across processes and restarts. `asked` is what the request
 * says, and must not differ between them. A request that fails leaves its key free.
 */
export async function once<T>(
  store: Store,
  key: string | undefined,
  asked: unknown,
  act: () => T | Promise<T>,
): Promise<T> {
  if (key === undefined) return act();
  if (key === '' || key.length > KEY_LENGTH) throw new InputError(BAD_KEY);
  sweep(store);
  const entry: Entry = { asked: bytesToHex(sha256(JSON.stringify(asked))), at: Date.now() };
  for (let first = take(store, key, entry); first; first = take(store, key, entry)) {
    if (first.done) return first.done.result as T;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  try {
    let result: T;
    try {
      result = await act();
    } catch (error) {
      store.deleteDocument(KIND, key);
      throw error;
    }
    store.putDocument(KIND, key, { ...entry, done: { result: result as Json } });
    return result;
  } finally {
    store.release(leaseOf(key));
  }
}

/** Takes a key that is free, or else gives what the first request has left under it so far. */
function take(store: Store, key: string, entry: Entry): Entry | undefined {
  return store.transaction(() => {
    const first = store.getDocument(KIND, key) as Entry | undefined;
    if (first && first.asked !== entry.asked) throw keyReused();
    if (first?.done) return first;
    if (store.isClaimed(leaseOf(key))) return first ?? entry;
    if (first) throw new InputError(CUT_SHORT, 'conflict');
    store.claim(leaseOf(key));
    store.putDocument(KIND, key, entry);
  });
}

export function keyReused(): InputError {
  return new InputError(REUSED, 'conflict');
}

function leaseOf(key: string): string {
  return `${KIND}:${key}`;
}

const sweptAt = new WeakMap<Store, number>();

function sweep(store: Store): void {
  const now = Date.now();
  if (now - (sweptAt.get(store) ?? 0) < SWEEP_MS) return;
  sweptAt.set(store, now);
  store.transaction(() => {
    for (const { id, value } of store.listDocuments(KIND)) {
      if (now - (value as Entry).at > KEPT_MS) store.deleteDocument(KIND, id);
    }
  });
}

const BAD_KEY = say(
  `${KEY_HEADER}: expected 1 to ${KEY_LENGTH} characters.`,
  `${KEY_HEADER}：应为 1 到 ${KEY_LENGTH} 个字符。`,
);
const REUSED = say(
  `${KEY_HEADER}: this key came with a different request before. Use a new key for each request.`,
  `${KEY_HEADER}：这个键已用于另一个请求。每个请求请使用新的键。`,
);
const CUT_SHORT = say(
  'The server stopped during this request, so it may or may not have acted. Look before you ask again.',
  '服务器在处理这个请求时停止了，无法确定它是否已生效。请先查看，再决定是否重试。',
);
