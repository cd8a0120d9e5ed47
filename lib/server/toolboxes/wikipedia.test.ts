import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { asking, played } from '@/lib/strategies/testing/session';
import { toolboxServices } from '.';

/** A loopback MediaWiki that gives these replies in turn: a body, or `[status, headers, body]`. */
async function wikiGiving(...replies) {
  const requests = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    requests.push({
      path: url.pathname,
      agent: request.headers['user-agent'],
      ...Object.fromEntries(url.searchParams),
    });
    const reply = replies.shift();
    const [status, headers, body] = Array.isArray(reply) ? reply : [200, {}, JSON.stringify(reply)];
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/{language}/api.php`;
  const services = toolboxServices({ mcpServers: {}, wikipedia: { url } });
  const { tools } = await services.openToolbox('wikipedia', 'en');
  const [search, summary] = tools.map(
    (tool) => (args) => tool.call(args, new AbortController().signal),
  );
  return { requests, services, search, summary };
}

const page = (fields) => ({ query: { pages: [{ title: 'Mercury', ...fields }] } });

describe('Wikipedia', () => {
  it('searches, naming itself, and strips the markup', async () => {
    const hit = { title: 'AT&T', snippet: '<span class="searchmatch">AT&amp;T</span> is' };
    const wiki = await wikiGiving({ query: { search: [hit] } }, { query: { search: [] } });
    expect(await wiki.search({ query: 'AT&T' })).toEqual({ text: 'AT&T: AT&T is', failed: false });
    expect(wiki.requests[0]).toMatchObject({
      list: 'search',
      srsearch: 'AT&T',
      formatversion: '2',
    });
    expect(wiki.requests[0].agent).toMatch(/^thoughtscope\/\S+ \(.+\)$/);
    expect((await wiki.search({ query: 'zzz' })).text).toBe('No article matches "zzz".');
  });

  it.each([
    [page({ missing: true }), /No article is called "Mercury"/],
    [page({ extract: 'It may be:', pageprops: { disambiguation: '' } }), /several meanings/],
    [{ error: { code: 'maxlag', info: 'Waiting' } }, /maxlag: Waiting/],
    [[503, {}, 'down'], /HTTP 503/],
    [[429, { 'Retry-After': '600' }, ''], /HTTP 429.* set wikipedia\.contact/],
    [[200, {}, '<html>'], /not from a MediaWiki API/],
  ])('observes a failure, case %#', async (reply, why) => {
    const wiki = await wikiGiving(reply);
    expect(await wiki.summary({ title: 'Mercury' })).toEqual({
      text: expect.stringMatching(why),
      failed: true,
    });
  });

  it('waits out a short rate limit', async () => {
    const wiki = await wikiGiving(
      [429, { 'Retry-After': '0' }, ''],
      page({ extract: 'A planet.' }),
    );
    expect((await wiki.summary({ title: 'Mercury' })).text).toBe('Mercury: A planet.');
    expect(wiki.requests[1]).toMatchObject({ redirects: '1', exintro: '1', explaintext: '1' });
  });

  it('serves a person’s own question in the chosen language, and is left alone by an example', async () => {
    const wiki = await wikiGiving(page({ extract: 'Ein Planet.' }));
    const spec = {
      task: 'question',
      input: 'What is Mercury?',
      strategy: 'react',
      options: { wikipediaLanguage: 'de' },
    };
    const replies = ['Action: wikipedia_summary[Mercury]', 'Final Answer: a planet'];
    expect((await played(spec, replies, wiki.services)).prompt()).toContain('Ein Planet.');
    const example = await played(
      { ...asking('Encyclopedia'), strategy: 'react' },
      undefined,
      wiki.services,
    );
    expect(example.prompt()).toContain('[Sample article');
    expect(wiki.requests.map(({ path }) => path)).toEqual(['/de/api.php']);
  });
});
