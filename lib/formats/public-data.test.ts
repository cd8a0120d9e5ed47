import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { statusOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { inputs } from './lists/testing/read';
import { open } from './testing/files';

const DATA = process.env.THOUGHTSCOPE_PUBLIC_DATA;

function read(folder, part) {
  const name = readdirSync(join(DATA, folder)).find((it) => it.includes(part));
  return readFileSync(join(DATA, folder, name));
}

function summary(folder, part) {
  const { trees, logs, warnings } = open(read(folder, part));
  const thoughts = trees.flatMap((tree) => tree.thoughts.slice(1));
  const solved = trees.filter(({ end }) => end.outcome === 'solved').length;
  expect(warnings).toEqual([]);
  return { trees, logs, thoughts, totals: [trees.length, thoughts.length, solved] };
}

const sum = (figures) => figures.reduce((a, b) => a + b, 0);

describe.skipIf(!DATA)('the published logs, found through THOUGHTSCOPE_PUBLIC_DATA', () => {
  test('the nested trees of OpenR open whole, each thought with its success rate', () => {
    const { trees } = summary('openr', 'tree');
    const rated = trees.map(({ thoughts }) => thoughts.filter((it) => it.recorded).length);
    expect(rated).toEqual([143, 90, 24]);
    expect(trees.flatMap(({ thoughts }) => thoughts).some((it) => it.judgement)).toBe(false);
  });

  test("GPT-4's searches open, and 928 goes on beneath 4 * 7 when that is re-scored", async () => {
    const { trees, logs, thoughts, totals } = summary('tree-of-thought-llm/game24', 'greedy5');
    expect(totals).toEqual([100, 8412, 69]);
    expect(sum(trees.map(({ source }) => source.usage.cost))).toBeCloseTo(74.51, 2);
    const legalAt = (depth) => thoughts.filter((it) => it.depth === depth && !it.ruling).length;
    expect([1, 2, 3].map(legalAt)).toEqual([917, 3014, 1521]);

    const lost = trees[28].thoughts[4];
    expect([trees[28].source.label, lost.text, statusOf(lost), lost.judgement.raw]).toEqual([
      '928',
      '4 * 7 = 28 (left: 9 13 28)',
      'pruned',
      0.003,
    ]);
    const workspace = new Workspace();
    const { id } = workspace.fork(workspace.import('log', [logs[28]]).runs[0], {});
    workspace.command(id, { type: 'rescore', node: 4, score: 1 });
    workspace.command(id, { type: 'resume' });
    await workspace.settled(id);
    expect(workspace.tree(id).thoughts[4].children.length).toBeGreaterThan(0);
  });

  test("GPT-4's sampled chains are right 403 times, in 49 puzzles, each inferred rightly", async () => {
    const { trees, thoughts, totals } = summary('tree-of-thought-llm/game24', 'naive_cot');
    expect([totals[0], totals[2]]).toEqual([100, 49]);
    expect(thoughts.filter(({ depth }) => depth === 1)).toHaveLength(10_000);
    expect(thoughts.filter(({ ruling }) => ruling === 'solved')).toHaveLength(403);
    const puzzles = await inputs(read('tree-of-thought-llm/game24', '24.csv'), 'game24');
    expect(puzzles).toHaveLength(1362);
    expect(trees.map(({ spec }) => spec.input)).toEqual(puzzles.slice(900, 1000));
  });

  test.each([
    ['federated-mcts', 'gpt-4o-mini', [100, 19_160, 0]],
    ['federated-mcts', 'Llama', [13, 4361, 0]],
    ['tree-of-thought-llm/text', 'gpt-4', [100, 1000, 0]],
    ['memo-got', 'sorting', [1, 70, 0]],
    ['reflexion', 'react', [17, 177, 17]],
  ])('%s %s has these runs, thoughts and solutions: %j', (folder, part, totals) => {
    expect(summary(folder, part).totals).toEqual(totals);
  });

  test('the crossword searches have the published word rates', () => {
    const { trees, totals } = summary('tree-of-thought-llm/crosswords', 'infoss');
    expect(totals).toEqual([20, 1856, 4]);
    expect(sum(trees.map(({ source }) => source.meta.wordRate)) / 20).toBeCloseTo(0.6);
    expect(sum(trees.map(({ source }) => source.meta.bestWordRate)) / 20).toBeCloseTo(0.675);
  });

  test('the crosswords and the writing briefs are read as lists of puzzles', async () => {
    const games = await inputs(read('tree-of-thought-llm/crosswords', 'mini0505'), 'crossword');
    expect(games).toHaveLength(156);
    expect(JSON.parse(games[155]).map(({ length }) => length)).toEqual([10, 25]);
    const bytes = read('tree-of-thought-llm/text', 'data_100');
    const lines = bytes.toString().trim().split('\n');
    expect(await inputs(bytes, 'writing')).toEqual(lines.map((it) => it.trim()));
  });
});
