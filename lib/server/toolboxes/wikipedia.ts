import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { clip, phraseOf, type Observation, type Tool, type Toolbox } from '@/lib/core';
import { proxiedFetch } from '@/lib/providers';
import manifest from '@/package.json';

export interface Wiki {
  /** The address of `api.php`, where `{language}` stands for the language's code. */
  url: string;
  /** An address or e-mail for the User-Agent, which Wikimedia asks of its clients. */
  contact?: string;
}

const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_S = 10;
const NAME_YOURSELF =
  ' Wikimedia limits clients that give no contact: set wikipedia.contact in the config file to your e-mail or web address.';
/** Wikimedia allows a client three requests at once. */
const politely = pLimit(3);

const replySchema = z.object({
  error: z.object({ code: z.string(), info: z.string().optional() }).optional(),
  query: z
    .object({
      search: z.array(z.object({ title: z.string(), snippet: z.string().optional() })).optional(),
      pages: z
        .array(
          z.object({
            title: z.string().optional(),
            extract: z.string().optional(),
            pageprops: z.record(z.string(), z.unknown()).optional(),
          }),
        )
        .optional(),
    })
    .optional(),
});
type Found = NonNullable<z.infer<typeof replySchema>['query']>;

/** Search and summary through the MediaWiki API. Every failure is an observation. */
export function wikipediaToolbox(wiki: Wiki, language: string): Toolbox {
  const tool = (
    name: string,
    description: string,
    parameter: string,
    query: (text: string) => Record<string, string>,
    read: (found: Found, text: string) => Observation,
  ): Tool => ({
    name,
    description: `${description} The language is "${language}".`,
    parameters: {
      type: 'object',
      properties: { [parameter]: { type: 'string' } },
      required: [parameter],
    },
    async call(args, signal) {
      const text = String(args[parameter]);
      try {
        return read(await politely(ask, wiki, language, query(text), signal), clip(text, 80));
      } catch (error) {
        signal.throwIfAborted();
        const { en } = phraseOf((error as Error).cause ?? error);
        return { text: `Wikipedia could not be read: ${en}`, failed: true };
      }
    },
  });

  const search = tool(
    'wikipedia_search',
    'Searches Wikipedia, and gives the titles of the best articles.',
    'query',
    (srsearch) => ({ list: 'search', srsearch, srlimit: '5' }),
    hitsIn,
  );
  const summary = tool(
    'wikipedia_summary',
    'Gives the opening of the Wikipedia article with this title.',
    'title',
    (titles) => ({
      prop: 'extracts|pageprops',
      explaintext: '1',
      exintro: '1',
      redirects: '1',
      converttitles: '1',
      titles,
    }),
    summaryIn,
  );
  return { tools: [search, summary], close: async () => {} };
}

async function ask(
  { url, contact }: Wiki,
  language: string,
  query: Record<string, string>,
  stop: AbortSignal,
): Promise<Found> {
  const address = new URL(url.replaceAll('{language}', language));
  const all = { action: 'query', format: 'json', formatversion: '2', ...query };
  for (const [name, value] of Object.entries(all)) address.searchParams.set(name, value);
  const who = contact || 'a self-hosted tool for studying reasoning';
  const headers = { 'User-Agent': `${manifest.name}/${manifest.version} (${who})` };
  const signal = AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MS)]);

  let response = await proxiedFetch(address, { headers, signal });
  const wait = Number(response.headers.get('Retry-After') ?? 1);
  if (response.status === 429 && wait <= LONGEST_WAIT_S) {
    await response.body?.cancel();
    await sleep(wait * 1000, undefined, { signal });
    response = await proxiedFetch(address, { headers, signal });
  }
  const reply = replySchema.safeParse(await response.json().catch(() => undefined));
  const unwelcome = !contact && [403, 429].includes(response.status);
  if (!response.ok) throw new Error(`HTTP ${response.status}.${unwelcome ? NAME_YOURSELF : ''}`);
  if (!reply.success) throw new Error('the reply is not from a MediaWiki API.');
  const { error, query: found = {} } = reply.data;
  if (error) throw new Error(`${error.code}: ${error.info ?? ''}`);
  return found;
}

function hitsIn({ search = [] }: Found, query: string): Observation {
  const lines = search.map(({ title, snippet = '' }) => `${title}: ${withoutHtml(snippet)}`);
  return { text: lines.join('\n') || `No article matches "${query}".`, failed: false };
}

function summaryIn({ pages: [page] = [] }: Found, asked: string): Observation {
  if (page?.pageprops && 'disambiguation' in page.pageprops) {
    const text = `"${page.title}" has several meanings. Use wikipedia_search to choose a title.`;
    return { text, failed: true };
  }
  if (page?.extract) return { text: `${page.title}: ${page.extract}`, failed: false };
  return { text: `No article is called "${asked}". Use wikipedia_search.`, failed: true };
}

const ENTITIES: Record<string, string> = { quot: '"', '#039': "'", lt: '<', gt: '>', amp: '&' };

function withoutHtml(snippet: string): string {
  return snippet.replace(/<[^<>]*>|&(quot|#039|lt|gt|amp);/g, (_, name) => ENTITIES[name] ?? '');
}
