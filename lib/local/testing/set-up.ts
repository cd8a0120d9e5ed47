import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { LocalModels } from '../local-models';

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'thoughtscope-local-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** As Hugging Face does, it gives a file's size and checksum on a redirect to its bytes. */
export async function startHub(files: Record<string, string | Buffer>) {
  const hub = {
    url: '',
    ranges: [] as string[],
    cutAt: Infinity,
    garble: false,
    whole: false,
    hang: false,
  };
  const server = createServer(({ url = '', method, headers }, response) => {
    const path = url.replace(/^\/(bytes\/)?/, '').replace('/resolve/main', '');
    if (!(path in files)) return response.writeHead(403).end();
    const body = Buffer.from(files[path]);
    if (!url.startsWith('/bytes')) {
      const tag = `"${createHash('sha256').update(body).digest('hex')}"`;
      const facts = { 'x-linked-etag': tag, 'x-linked-size': body.length };
      return response.writeHead(302, { location: `/bytes/${path}`, ...facts }).end();
    }
    if (method === 'GET') hub.ranges.push(headers.range ?? 'all');
    if (hub.garble) body[body.length - 1] ^= 1;
    const from = hub.whole ? 0 : Number(/\d+/.exec(headers.range ?? '0')![0]);
    response.writeHead(from > 0 ? 206 : 200, { 'content-length': body.length - from });
    if (hub.cutAt >= body.length) return response.end(body.subarray(from));
    response.write(body.subarray(from, Math.max(from, hub.cutAt)));
    if (!hub.hang) setTimeout(() => response.destroy(), 50);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  hub.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => void server.close().closeAllConnections());
  return hub;
}

let worker: string;

/** The real worker, on a stand-in for the runtime. */
export function openLocal({ env = {}, dataDir = scratch(), ...options } = {}) {
  worker ??= buildSync({
    entryPoints: ['lib/local/worker/main.ts'],
    ...{ bundle: true, write: false, format: 'esm', platform: 'node' },
  }).outputFiles![0].text;
  const script = join(dataDir, 'worker.mjs');
  writeFileSync(script, worker);
  async function installRuntime(folder: string) {
    const homes = ['node-llama-cpp', '@huggingface/jinja'].map((it) =>
      join(folder, 'node_modules', it),
    );
    for (const home of homes) {
      mkdirSync(home, { recursive: true });
      writeFileSync(join(home, 'package.json'), '{"type": "module"}');
      cpSync('lib/local/testing/stand-in-runtime.js', join(home, 'index.js'));
    }
  }
  const local = new LocalModels({ dataDir, env, script, installRuntime, ...options });
  onTestFinished(() => local.close());
  return { local, dataDir, left: () => readdirSync(join(dataDir, 'models')) };
}

export function ggufFile(text: string, name = 'Mine.gguf') {
  const path = join(scratch(), name);
  writeFileSync(path, `GGUF${text}`);
  return path;
}
