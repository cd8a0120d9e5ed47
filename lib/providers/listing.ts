import { Fault, joinPhrases } from '@/lib/core';
import { clientFor } from './client';
import { explain } from './explain';
import { classify, ReplyFailure } from './failure';
import type { Provider } from './provider';
import type { Secrets } from './secrets';

const LIST_SECONDS = 15;
const MOST_PAGES = 100;

type Listed = { id?: unknown } | null;
interface Page {
  data?: Listed[] | null;
  has_more?: boolean;
  last_id?: string;
}

/** The names that the server itself lists. */
export async function modelsOf(provider: Provider, secrets: Secrets): Promise<string[]> {
  const stallSeconds = Math.min(LIST_SECONDS, provider.stallSeconds);
  const signal = AbortSignal.timeout(Math.ceil(stallSeconds * 1000));
  try {
    return secrets.hideWithin(await everyPage(provider, signal)).sort();
  } catch (error) {
    const cause = signal.aborted ? new ReplyFailure('stalled', '') : error;
    const failure = classify(cause, provider, secrets);
    const { what, advice } = explain(failure, { ...provider, stallSeconds });
    throw new Fault(joinPhrases(what, advice));
  }
}

/** Many servers list their models to anybody, and then a listing says nothing about the key. */
export async function listingNeedsKey(provider: Provider): Promise<boolean> {
  if (!provider.apiKey) return false;
  const signal = AbortSignal.timeout(LIST_SECONDS * 1000);
  return everyPage({ ...provider, apiKey: undefined }, signal).then(
    () => false,
    (error: { status?: number }) => error.status === 401 || error.status === 403,
  );
}

async function everyPage(provider: Provider, signal: AbortSignal): Promise<string[]> {
  const client = clientFor(provider);
  const names = new Set<string>();
  let query: object | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const reply = await client.get<Page | Listed[] | null>('/models', { signal, query });
    const page = Array.isArray(reply) ? { data: reply } : (reply ?? {});
    // Ollama's list is null until it has a model.
    const listed = page.data === null ? [] : page.data;
    if (!Array.isArray(listed)) throw new ReplyFailure('garbled', 'no list of models');
    const known = names.size;
    for (const model of listed) if (model?.id) names.add(String(model.id));
    if (!page.has_more || names.size === known) break;
    query = { after_id: page.last_id ?? listed.at(-1)?.id };
  }
  return [...names];
}
