import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { SOLVED_SEARCH } from '@/lib/formats/testing/samples';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { openHost } from '@/lib/server';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli, startCli } from './testing/run-cli';

const RUN = ['run', 'game24', '4 5 6 10', '--model', 'openai/m', '--concurrency', '1'];
const PATIENCE = { timeout: 30_000 };

async function setUp(serverOptions) {
  const server = await startModelServer(serverOptions);
  const place = { cwd: temporaryFolder(), env: { OPENAI_BASE_URL: server.url } };
  const open = () => {
    const host = openHost({ ...place, data: '.' });
    onTestFinished(() => host.close());
    return host;
  };
  onTestFinished(() => server.close());
  return { server, place, open };
}

async function finish(workspace, id) {
  workspace.command(id, { type: 'resume' });
  return workspace.settled(id);
}

describe.skipIf(process.platform === 'win32')('a command line that is cut short', () => {
  it.each([
    ['SIGKILL', null],
    ['SIGINT', 130],
  ])('by %s frees its run at once, and no reply is paid for twice', async (signal, code) => {
    const { server, place, open } = await setUp({ intercept: (_, n) => n === 5 && 'hang' });
    const { workspace } = open();
    const { child, done } = startCli(RUN, place);
    await vi.waitFor(() => expect(server.requests).toHaveLength(5), PATIENCE);
    const [{ id, status }] = workspace.list();
    expect(status).toBe('running');
    expect(() => workspace.command(id, { type: 'step' })).toThrow('Another thoughtscope process');

    child.kill(signal);
    expect((await done).code).toBe(code);
    expect(workspace.get(id).status).toBe('paused');
    expect(await finish(workspace, id)).toMatchObject({ outcome: 'solved', usage: server.usage });
  });

  it('by Ctrl-C in the middle of an import stores none of it', async () => {
    const { place, open } = await setUp();
    writeFileSync(join(place.cwd, 'log.json'), JSON.stringify(Array(5000).fill(SOLVED_SEARCH)));
    const { child, done } = startCli(['import', 'log.json'], place);
    const written = () => statSync(join(place.cwd, 'thoughtscope.db-wal')).size;
    await vi.waitFor(() => expect(written()).toBeGreaterThan(1_000_000), PATIENCE);

    child.kill('SIGINT');
    const { code, stderr } = await done;
    expect(code).toBe(130);
    expect(stderr).toContain('Nothing was imported');
    expect(open().workspace.store.listBatches()).toEqual([]);
  });

  it('by a full disk says so, keeps what it stored, and goes on when there is room', async () => {
    const { server, place, open } = await setUp();
    const through = ['sh', '-c', 'ulimit -f 600 && exec "$@"', 'sh'];
    const { code, stderr } = await runCli(RUN, { ...place, through });
    expect(code).toBe(1);
    expect(stderr).toContain('The disk may be full');

    const { workspace } = open();
    const [{ id, seq }] = workspace.list();
    expect(seq).toBeGreaterThan(1);
    const { outcome, usage } = await finish(workspace, id);
    expect(outcome).toBe('solved');
    // Only the reply that there was no room for may have been asked for again.
    expect(server.usage.calls - usage.calls).toBeLessThanOrEqual(1);
  });
});

it('lets several processes create one data folder and write to it at once', async () => {
  const { place, open } = await setUp();
  const batch = () => runCli(['batch', 'game24', '-'], { ...place, input: '4 5 6 10\n'.repeat(3) });
  const results = await Promise.all([batch(), batch(), batch()]);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
  const { workspace } = open();
  const runs = workspace.list();
  expect(runs.map(({ status }) => status)).toEqual(Array(9).fill('ended'));
  expect(runs.map(({ id }) => workspace.store.read(id).length)).toEqual(runs.map(({ seq }) => seq));
});
