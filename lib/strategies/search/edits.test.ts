import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isLive, pathTo, scoreOf, statusOf, viewOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { draw } from '../testing/draw';
import { mazeRun } from '../testing/maze';
import { played } from '../testing/session';

const SEARCHES = ['beam', 'greedy', 'dfs', 'best-first', 'deepening', 'backtrack', 'mcts'];
const pathOf = (tree, id) =>
  pathTo(tree, id)
    .map(({ text }) => text)
    .join(' ');

async function stepUntil(run, done) {
  while (!done(run.tree())) await run.send({ type: 'step' });
}

const rootIsScored = (tree) => tree.thoughts[1]?.judgement;

describe('a beam', () => {
  test('is cut to its width, and breaks a tie by the order of the reply', async () => {
    const run = mazeRun('two', { options: { width: 3 } });
    await stepUntil(run, (tree) => tree.step?.line === 'cut');
    expect(draw(run.tree())).toMatchInlineSnapshot(`
      "a0
        b8 · 0.00 · pruned
        b3 · 0.50
        b0 · 0.25
        b13 · 0.75
        b4 · 0.25 · pruned"
    `);
    expect(run.tree().step.why.en).toMatchInlineSnapshot(
      `"Kept 3 of 5. The cut was 0.25. 1 lost a tie."`,
    );
  });

  test('has the model vote on a tie when ties is vote', async () => {
    const run = mazeRun('two', { options: { width: 3, ties: 'vote' }, model: 'human' });
    await run.play();
    await run.send({ type: 'reply', text: 'b1 b2 b3 b4' });
    for (const [i, score] of [1, 0.5, 1, 0.5].entries()) {
      await run.send({ type: 'rescore', node: i + 1, score });
    }
    let { waiting } = await run.play();
    expect(waiting.prompt).not.toMatch(/b1|b3/);
    const choice = waiting.prompt.indexOf('b4') < waiting.prompt.indexOf('b2') ? 1 : 2;
    while (waiting.role === 'evaluator') {
      ({ waiting } = await run.send({ type: 'reply', text: `Choice: ${choice}` }));
    }
    expect(run.tree().thoughts.slice(1).map(statusOf)).toEqual(['open', 'pruned', 'open', 'open']);
  });

  test('keeps every thought that ties with the cut when ties is keep-all', async () => {
    const run = mazeRun('two', {
      options: { width: 2, ties: 'keep-all' },
      evaluator: { kind: 'none' },
    });
    await stepUntil(run, (tree) => tree.thoughts.some(({ depth }) => depth === 2));
    const level = run.tree().thoughts.filter(({ depth }) => depth === 1);
    expect(level.length).toBeGreaterThan(2);
    expect(level.every(({ expansions }) => expansions.length === 1)).toBe(true);
  });

  test('ends, after a late re-score, as if the thought had always had that score', async () => {
    // Nothing is deleted, so the level of the answer may hold more than a fresh run's does.
    const above = (tree, { depth }) => depth < (tree.thoughts[tree.end.node]?.depth ?? Infinity);
    const live = (tree) =>
      tree.thoughts
        .filter((it) => isLive(it) && above(tree, it))
        .map(({ id }) => pathOf(tree, id))
        .sort();
    let changed = 0;
    const property = fc.asyncProperty(
      fc.nat(),
      fc.nat(),
      fc.constantFrom(0, 0.6, 1),
      async (seed, choice, score) => {
        const [late, early] = [1, 2].map(() => mazeRun(`maze ${seed}`, { options: { width: 2 } }));
        await late.play();
        const before = live(late.tree());
        const scored = late.tree().thoughts.filter((it) => it.judgement && it.depth < 3);
        const node = scored[choice % scored.length].id;
        await late.send({ type: 'rescore', node, score });
        await stepUntil(early, (tree) => tree.thoughts.length > node);
        await early.send({ type: 'rescore', node, score });
        expect((await late.play()).answer).toBe((await early.play()).answer);
        expect(live(late.tree())).toEqual(live(early.tree()));
        if (String(live(late.tree())) !== String(before)) changed += 1;
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 80 });
    expect(changed).toBeGreaterThan(15);
  });

  test('keeps a thought that a person backtracks to, and expands it next', async () => {
    const run = mazeRun('two', { options: { width: 1 } });
    await run.play();
    const pruned = run.tree().thoughts.find((it) => it.depth === 1 && statusOf(it) === 'pruned');
    const { seq, status } = await run.send({ type: 'backtrack', node: pruned.id });
    expect(status).toBe('paused');
    await run.send({ type: 'step' });
    expect(run.expanded(seq)).toEqual([pruned.text]);
  });
});

test.each([
  ['2 4 6 8', 'beam', 38],
  ['4 5 6 10', 'greedy', 10],
])('in %s, %s expands a pruned thought that a person scores 1', async (input, strategy, node) => {
  const workspace = new Workspace();
  const { id } = await workspace.run({ task: 'game24', input, strategy });
  const thought = workspace.tree(id).thoughts[node];
  expect([statusOf(thought), thought.expansions]).toEqual(['pruned', []]);
  workspace.command(id, { type: 'rescore', node, score: 1 });
  workspace.command(id, { type: 'resume' });
  await workspace.settled(id);
  expect(thought.expansions).toHaveLength(1);
});

test('a tied vote goes to the answer that a person scored', async () => {
  const spec = { task: 'question', input: 'How many?', strategy: 'self-consistency' };
  const replies = ['Answer: 1', 'Answer: 1', 'Answer: 2'];
  const run = await played({ ...spec, options: { samples: 3 } }, replies);
  expect(run.run().answer).toBe('1');
  expect((await run.edit('rescore', 'Answer: 2', { score: 1 })).answer).toBe('2');
  expect(run.find('A tie').text).toContain('wins it by your score');
});

describe('depth first', () => {
  test('abandons the branch that a backtrack leaves, until it is restored', async () => {
    const run = mazeRun('two', { strategy: 'dfs' });
    await stepUntil(run, (tree) => tree.thoughts[tree.focus].depth === 2);
    const [, left, below] = pathTo(run.tree(), run.tree().focus);
    const { seq } = await run.send({ type: 'backtrack', node: 0 });
    expect([statusOf(left), statusOf(below)]).toEqual(['pruned', 'dormant']);
    await run.send({ type: 'step' });
    expect(run.tree().thoughts[run.tree().focus].depth).toBe(1);
    expect(run.expanded(seq)).not.toContain(left.text);
    await run.send({ type: 'restore', node: left.id });
    expect([statusOf(left), statusOf(below)]).toEqual(['open', 'open']);
  });

  test('says why it is exhausted, and asks again when sent back to the root', async () => {
    const run = mazeRun('two', { strategy: 'dfs', options: { threshold: 1, maxDepth: 2 } });
    const ended = await run.play();
    expect(ended.outcome).toBe('exhausted');
    expect(ended.notice).toMatch(/Nothing is left to try.*below the threshold/);
    const { seq } = await run.send({ type: 'backtrack', node: 0 });
    await run.play();
    const again = run.workspace.store.read(run.id, seq).flatMap((it) => it.actions ?? []);
    expect(again.find((it) => it.do === 'expand')).toMatchObject({ node: 0, round: 1 });
    expect(again.find((it) => it.do === 'expand').tried.length).toBeGreaterThan(2);
  });

  test('goes back into a branch that it had left, for a thought that is raised there', async () => {
    const run = mazeRun('maze 2', { strategy: 'dfs', options: { threshold: 0.5 } });
    await run.play();
    const tree = run.tree();
    const buried = tree.thoughts.find((it) => it.dormant && it.mark?.cause === 'threshold');
    const { seq } = await run.send({ type: 'rescore', node: buried.id, score: 1 });
    await run.play();
    expect(run.expanded(seq)[0]).toBe(buried.text);
  });
});

describe.each(SEARCHES)('%s', (strategy) => {
  const start = async () => {
    const run = mazeRun('two', { strategy, options: strategy === 'beam' ? { width: 1 } : {} });
    await stepUntil(run, rootIsScored);
    const level = run
      .tree()
      .thoughts.slice(1)
      .toSorted((a, b) => scoreOf(b) - scoreOf(a));
    const nextRoom = async () => {
      const { seq } = run.tree();
      await stepUntil(run, () => run.expanded(seq).length > 0);
      return run.expanded(seq)[0];
    };
    return { run, level, nextRoom };
  };

  test('takes up the worst thought when a person scores it best', async () => {
    const { run, level, nextRoom } = await start();
    for (const { id } of level) await run.send({ type: 'rescore', node: id, score: 0.45 });
    await run.send({ type: 'rescore', node: level.at(-1).id, score: 1 });
    expect(await nextRoom()).toBe(level.at(-1).text);
  });

  test('lets a person’s score win a tie', async () => {
    const { run, level, nextRoom } = await start();
    const late = level.filter(({ id }) => id > level[0].id).at(-1);
    await run.send({ type: 'rescore', node: late.id, score: scoreOf(level[0]) });
    expect(await nextRoom()).toBe(late.text);
  });

  test('never expands a thought that a person pruned', async () => {
    const { run, level } = await start();
    await run.send({ type: 'prune', node: level[0].id });
    await run.play();
    expect(level[0].expansions).toEqual([]);
  });

  test('goes on from a thought that a person adds', async () => {
    const { run } = await start();
    await run.send({ type: 'add', node: 0, text: 'b99' });
    await run.play();
    expect(run.expanded()).toContain('b99');
  });

  test('is as it was after each kind of edit is taken back', async () => {
    const { run, level } = await start();
    await run.send({ type: 'step' });
    const { thoughts, focus } = viewOf(run.tree());
    const node = level.at(-1).id;
    for (const type of ['prune', 'restore', 'backtrack', 'rescore']) await run.send({ type, node });
    await run.send({ type: 'rescore', node, score: 0.33 });
    for (let i = 0; i < 5; i++) await run.send({ type: 'undo' });
    expect(viewOf(run.tree())).toMatchObject({ thoughts, focus });
    expect(() => run.workspace.command(run.id, { type: 'undo' })).toThrow('no edit to take back');
  });
});
