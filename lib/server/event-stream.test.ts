import { createParser } from 'eventsource-parser';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { seal } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { startModelServer, streamOf } from '@/lib/providers/testing/model-server';
import { eventStream } from './event-stream';
import { openTestHost } from './testing/open-test-host';

const SPEC = { task: 'game24', input: '2 3 4', paused: true };

/** `until` reads on to a message that passes the test, or to the end, and gives all so far. */
function listen(workspace, id, options) {
  const reader = eventStream(workspace, id, {
    after: 0,
    follow: true,
    ...options,
  }).body.getReader();
  onTestFinished(() => reader.cancel());
  const messages = [];
  const parser = createParser({
    onEvent: ({ id, event, data }) => messages.push({ id, event, ...JSON.parse(data) }),
  });
  return async function until(test = () => false) {
    while (!messages.some(test)) {
      const { done, value } = await reader.read();
      if (done) break;
      parser.feed(new TextDecoder().decode(value));
    }
    return messages;
  };
}

const hasEnded = ({ run }) => run?.status === 'ended';

describe('an event stream', () => {
  it('sends what is stored after a place, and closes, when it does not follow', async () => {
    const workspace = new Workspace();
    const { id } = await workspace.run({ ...SPEC, paused: false });
    const messages = await listen(workspace, id, { after: 2, follow: false })();
    const expected = workspace.store.read(id, 2).map((it) => ({ ...it, id: String(it.seq) }));
    expect(messages).toEqual(expected);
  });

  it('follows with no gap or repeat, and a status is never ahead of its events', async () => {
    const workspace = new Workspace();
    const { id } = workspace.create(SPEC);
    const until = listen(workspace, id);
    await until(({ run }) => run?.status === 'paused');
    workspace.command(id, { type: 'resume', pace: 20 });
    let seen = 0;
    for (const { id: seq, event, run } of await until(hasEnded)) {
      if (event === 'live') expect([seq, run?.seq ?? seen]).toEqual([undefined, seen]);
      else expect(seq).toBe(String(++seen));
    }
    expect(seen).toBe(workspace.get(id).seq);
    await workspace.delete(id);
    expect((await until()).at(-1).live).toBe('deleted');
  });

  it('says "paused" again when a run was started and paused between two chunks', async () => {
    const workspace = new Workspace();
    const { id } = workspace.create(SPEC);
    const until = listen(workspace, id);
    const [first] = (await until(({ run }) => run)).filter(({ run }) => run);
    expect(workspace.command(id, { type: 'resume' }).status).toBe('running');
    workspace.command(id, { type: 'pause' });
    const messages = await until(
      (message) => message.run?.status === 'paused' && message !== first,
    );
    expect(messages.at(-1).run).toEqual(first.run);
  });

  it('follows a run that another process drives', async () => {
    const viewer = openTestHost();
    const { workspace } = openTestHost({ cwd: viewer.dataDir });
    const { id } = workspace.create(SPEC);
    const until = listen(viewer.workspace, id);
    await until(({ run }) => run);
    workspace.command(id, { type: 'resume' });
    expect((await until(hasEnded)).filter((it) => it.id)).toHaveLength(workspace.get(id).seq);
  });

  it('reads no further ahead than a slow client has asked', async () => {
    const workspace = new Workspace();
    const { events } = workspace.log(workspace.create(SPEC).id);
    const visit = { type: 'visit', by: 'strategy', node: 0, reward: 0 };
    for (let seq = 2; seq <= 5000; seq++) events.push(seal(visit, seq, 0));
    const { id } = workspace.add({ name: 'long', events, calls: [] }, { mode: 'imported' });
    const read = vi.spyOn(workspace.store, 'read');
    const until = listen(workspace, id);
    await until(({ seq }) => seq === 1);
    await new Promise(setImmediate);
    expect(read.mock.calls.length).toBeLessThanOrEqual(2);
    expect(await until(hasEnded)).toHaveLength(5001);
  });

  it('reads each event once for all viewers, and one that stalls misses none', async () => {
    const workspace = new Workspace();
    const { id } = workspace.create({ ...SPEC, input: '4 5 6 10' });
    const [stalled, ...others] = Array.from({ length: 8 }, (_, i) =>
      listen(workspace, id, { pieces: i % 2 === 0 }),
    );
    await Promise.all([stalled, ...others].map((until) => until(({ run }) => run)));
    workspace.command(id, { type: 'resume', pace: 20 });
    const read = vi.spyOn(workspace.store, 'read');
    const heard = await Promise.all(others.map((until) => until(hasEnded)));
    const { seq } = workspace.get(id);
    expect(read.mock.results.flatMap(({ value }) => value)).toHaveLength(seq - 1);
    for (const messages of [...heard, await stalled(hasEnded)]) {
      expect(messages.flatMap((it) => it.seq ?? [])).toEqual(
        Array.from({ length: seq }, (_, i) => i + 1),
      );
    }
  });

  it("carries a reply's text while the model is still writing", async () => {
    const half = streamOf([{ choices: [{ delta: { content: '2 * 3 =' } }] }]);
    const server = await startModelServer({ intercept: () => ({ ...half, open: true }) });
    onTestFinished(() => server.close());
    const { workspace } = openTestHost({ env: { OPENAI_BASE_URL: server.url } });
    const { id } = workspace.create({ ...SPEC, model: 'openai/m' });
    const until = listen(workspace, id);
    await until(({ run }) => run);
    workspace.command(id, { type: 'step' });
    expect(await until(({ text }) => text)).toContainEqual(
      expect.objectContaining({ live: 'call', nodes: [0], text: '2 * 3 =', over: false }),
    );
  });
});
