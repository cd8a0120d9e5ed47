import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { proxiedFetch, proxyFor } from './proxy';
import { connect } from './testing/connect';
import { startModelServer } from './testing/model-server';

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

/** A proxy that hands every plain request to one loopback server, and refuses every tunnel. */
async function startProxy() {
  const behind = await startModelServer({ reply: () => 'from behind' });
  const seen = [];
  const proxy = createServer((request, response) => {
    const { method, url, headers } = request;
    seen.push([url, headers['proxy-authorization']]);
    const onward = send(new URL(new URL(url).pathname, behind.url), { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward);
  });
  proxy.on('connect', ({ url }, socket) => {
    seen.push([url]);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (proxy.close().closeAllConnections(), behind.close()));
  return { seen, host: `127.0.0.1:${proxy.address().port}` };
}

test('a model is asked, and listed, through HTTP_PROXY with its password', async () => {
  const { seen, host } = await startProxy();
  vi.stubEnv('HTTP_PROXY', `http://ann:p%40ss@${host}`);
  const { ask, providers, texts } = await connect({}, { baseUrl: 'http://models.invalid/v1' });
  expect((await ask()).samples[0].text).toBe('from behind');
  expect(texts).toContain('from');
  expect(await providers.listModels('lab')).toEqual(['tiny']);
  expect(seen).toEqual([
    ['http://models.invalid/v1/chat/completions', `Basic ${btoa('ann:p@ss')}`],
    ['http://models.invalid/v1/models', `Basic ${btoa('ann:p@ss')}`],
  ]);
});

test('HTTPS_PROXY is asked for a tunnel, and a refusal names the proxy but not its password', async () => {
  const { seen, host } = await startProxy();
  vi.stubEnv('HTTPS_PROXY', `ann:hunter2@${host}`);
  const { ask } = await connect({}, { baseUrl: 'https://models.invalid/v1' });
  await expect(ask()).rejects.toThrow(`(through the proxy http://${host}: Proxy response (403)`);
  expect(seen[0]).toEqual(['models.invalid:443']);
});

test('this machine is asked directly, and a redirect away from it takes the proxy', async () => {
  const { seen, host } = await startProxy();
  vi.stubEnv('http_proxy', host);
  const { ask, server } = await connect();
  expect((await ask()).samples[0].text).toBe('sure');
  expect(seen).toEqual([]);
  const location = 'http://models.invalid/v1/models';
  server.options.intercept = () => ({ status: 302, headers: { location } });
  const response = await proxiedFetch(`${server.url}/models`);
  expect(await response.json()).toEqual({ data: [{ id: 'tiny' }] });
  expect(seen).toEqual([[location, undefined]]);
});

test.each([
  ['', 'https://api.lab.test', true],
  ['', 'https://localhost:8080', false],
  ['', 'https://[::1]', false],
  ['', 'https://127.0.0.1.lab.test', true],
  ['', 'http://api.lab.test', false],
  ['*', 'https://api.lab.test', false],
  ['other.test, LAB.test', 'https://api.lab.test', false],
  ['.lab.test', 'https://lab.test', false],
  ['*.lab.test', 'https://api.lab.test', false],
  ['lab.test,', 'https://mylab.test', true],
  ['lab.test:443', 'https://lab.test', false],
  ['lab.test:8443', 'https://lab.test', true],
  ['192.0.2.0/24', 'https://192.0.2.7:8000', false],
  ['192.0.2.0/24', 'https://198.51.100.7', true],
  ['192.0.2.0/99', 'https://lab.test', true],
  ['2001:db8::1', 'https://[2001:db8::1]', false],
])('with HTTPS_PROXY, and "%s" in NO_PROXY, %s is proxied: %s', (exceptions, url, proxied) => {
  vi.stubEnv('HTTPS_PROXY', 'proxy.invalid:3128').stubEnv('NO_PROXY', exceptions);
  expect(proxyFor(url)).toBe(proxied ? 'http://proxy.invalid:3128' : undefined);
});
