import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { EXPORTERS } from '@/lib/formats';
import { TASKS } from '@/lib/tasks';
import { inModules, ROOT } from '@/scripts/steps/run.js';
import { startServer } from '../support/server';

const NOT_SOURCE = /^(\.git|\.next|\.env.*|node_modules|dist|test-re\w+)$/;
const TEXT_FORMATS = EXPORTERS.map(({ id }) => id).filter((id) => id !== 'png' && id !== 'pdf');
const SOLVABLE = { task: 'game24', input: '4 5 6 10', practice: { mistakes: 0 } };

const scratch = fs.mkdtempSync(join(tmpdir(), 'thoughtscope-release-'));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

/** As in a new terminal, without the settings that npm and Vitest hand down. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_ENV|npm_config_local_prefix)$/.test(name),
  ),
);
const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, { cwd, env, stdio: 'pipe', maxBuffer: 2 ** 28 });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

function tarball() {
  const [{ filename }] = JSON.parse(npm(ROOT, 'pack', '--json', '--pack-destination', scratch));
  // With no script allowed to run, nothing can be compiled or built.
  return [join(scratch, filename), '--ignore-scripts'];
}

/** A repository of the sources as they are now, committed or not. */
function gitUrl() {
  const cwd = join(scratch, 'repository');
  const filter = (path) => !NOT_SOURCE.test(relative(ROOT, path));
  fs.cpSync(ROOT, cwd, { recursive: true, filter });
  const author = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
  for (const line of ['init -q', 'add -A', `${author} commit -qm sources`]) {
    execFileSync('git', line.split(' '), { cwd });
  }
  return [`git+${pathToFileURL(cwd)}`];
}

describe.each([
  ['the tarball', tarball],
  ['a git URL', gitUrl],
])('thoughtscope installed from %s', (_, source) => {
  const folder = fs.mkdtempSync(join(scratch, 'a user 的 folder-'));
  const home = join(folder, 'node_modules', 'thoughtscope');
  const bin = join(home, 'bin', 'thoughtscope.js');
  const cli = (...args) => node(folder, bin, ...args, '--data', 'data');
  const filesAtHome = () => fs.readdirSync(home, { recursive: true });
  let installedFiles;

  beforeAll(() => {
    fs.writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
    npm(folder, 'install', '--no-audit', '--no-fund', ...source());
    installedFiles = filesAtHome();
  });

  it('has its bin on the path', () => {
    const version = npm(folder, 'exec', '--no', '--', 'thoughtscope', '--version');
    expect(String(version)).toMatch(/^\d+\.\d+\.\d+/);
  });

  it('solves a puzzle, and exports it in every format', () => {
    const run = JSON.parse(
      cli('run', 'game24', '4 5 6 10', '--set', 'practice.mistakes=0', '--json'),
    );
    expect(run.outcome).toBe('solved');
    expect(PNG.sync.read(cli('export', run.id, '--format', 'png')).width).toBeGreaterThan(500);
    const pdf = cli('export', run.id, '--format', 'pdf', '--columns', '1', '--language', 'zh');
    expect(pdf.toString('latin1')).toMatch(/^%PDF[^]*NotoSansSC/);
    for (const format of TEXT_FORMATS) {
      expect(String(cli('export', run.id, '--format', format))).toContain('4 5 6 10');
    }
  });

  it('runs a batch, diagnoses and replays it, and imports a tree', () => {
    fs.writeFileSync(join(folder, 'hands.txt'), '4 5 6 10\n1 1 1 1\n');
    fs.writeFileSync(join(folder, 'tree.csv'), 'id,parent,text\na,,root\nb,a,leaf\n');
    const { batch } = JSON.parse(cli('batch', 'game24', 'hands.txt', '--json'));
    expect(JSON.parse(cli('diagnose', batch, '--json')).runs).toBe(2);
    expect(JSON.parse(cli('replay', batch, '--json')).results).toHaveLength(2);
    expect(JSON.parse(cli('import', 'tree.csv', '--json')).runs).toHaveLength(1);
  });

  it('writes the static course', () => {
    cli('course', 'site');
    expect(fs.readFileSync(join(folder, 'site', 'index.html'), 'utf8')).toContain(
      'Tree of Thoughts',
    );
  });

  it('finds its sandbox and its MCP server', () => {
    const faulty = TASKS.find(({ id }) => id === 'code').examples[0].input;
    const perfect = ['--set', 'practice.mistakes=0', '--json'];
    expect(JSON.parse(cli('run', 'code', faulty, ...perfect)).outcome).toBe('solved');
    const thinking = cli('run', 'game24', '4 6', '--strategy', 'sequential', ...perfect);
    expect(JSON.parse(thinking).outcome).toBe('solved');
  });

  it('serves a page with its files, solves and exports over HTTP, and names a busy port', async () => {
    const { url, stop } = await startServer({}, { bin });
    try {
      const page = await (await fetch(url)).text();
      const files = [...page.matchAll(/(?:src|href)="(\/_next\/[^"]+)"/g)].map(([, path]) => path);
      const statuses = await Promise.all(files.map(async (it) => (await fetch(url + it)).status));
      expect(new Set(statuses)).toEqual(new Set([200]));

      const created = await fetch(`${url}/api/runs`, {
        method: 'POST',
        body: JSON.stringify(SOLVABLE),
      });
      const run = `${url}/api/runs/${(await created.json()).id}`;
      await expect
        .poll(async () => (await (await fetch(run)).json()).outcome, { timeout: 30_000 })
        .toBe('solved');
      const png = await (await fetch(`${run}/export?format=png`)).arrayBuffer();
      expect(PNG.sync.read(Buffer.from(png)).width).toBeGreaterThan(500);
      expect(await (await fetch(`${run}/export?format=pdf`)).text()).toMatch(/^%PDF/);
      for (const format of TEXT_FORMATS) {
        expect((await fetch(`${run}/export?format=${format}`)).status).toBe(200);
      }
      expect(() => cli('--port', new URL(url).port)).toThrow('already in use');
    } finally {
      await stop();
    }
  });

  it('is a typed library', () => {
    fs.copyFileSync(join(home, 'examples', 'library.ts'), join(folder, 'library.ts'));
    const types = ['--typeRoots', inModules('@types'), '--types', 'node'];
    node(
      folder,
      inModules('typescript/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      ...types,
      'library.ts',
    );
    expect(String(node(folder, 'library.js'))).toContain('solved on the practice model');
  });

  it('tells an old Node what it needs', () => {
    const older =
      'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"18.19.0"})';
    const { status, stderr } = spawnSync(process.execPath, ['--import', older, bin, '--version']);
    expect([status, String(stderr)]).toEqual([1, expect.stringContaining('needs Node.js 20.9')]);
  });

  it('has written nothing into its own folder', () => {
    expect(filesAtHome()).toEqual(installedFiles);
  });
});
