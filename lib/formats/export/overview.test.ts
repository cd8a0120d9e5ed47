import { expect, test } from 'vitest';
import { traceOf } from '@/lib/thinking';
import { writeExport } from '..';
import { open } from '../testing/files';

const working = (part) =>
  Array.from({ length: 9 }, (_, i) => `Then ${part} + ${i} = ${part + i}.`).join(' ');
const approaches = Array.from(
  { length: 30 },
  (_, i) => `Alternatively, I could try way ${i}. ${working(i)} That does not work.`,
);
const thinking = `${approaches.join('\n\n')}\n\nAlternatively, multiply. So the answer is 51. Let me check: 51 / 3 = 17.`;
const { logs, tree } = open({
  problem: 'What is 17 × 3?',
  expected: 51,
  thinking,
  response: '\\boxed{51}',
});
const { sentences } = traceOf(tree);
const written = async (format, options, log = logs[0]) =>
  String((await writeExport(log, format, options)).body);

test.each(['dot', 'mermaid', 'svg'])(
  '%s draws a long trace as cards that number every sentence',
  async (format) => {
    const body = await written(format);
    const spans = [...body.matchAll(/[A-Z][a-z]+ · (\d+)(?:–(\d+))?/g)];
    expect(spans.length).toBeLessThanOrEqual(18);
    const starts = spans.map(([, from]) => Number(from));
    const ends = spans.map(([, from, to = from]) => Number(to));
    expect([...starts, sentences.length + 1]).toEqual([1, ...ends.map((end) => end + 1)]);
    expect(body).toContain('pruned');
    expect(body).toContain('first appeared');
  },
);

test('CSV has every sentence with its move, as corrected', async () => {
  const annotations = { corrections: { 2: { move: 'read' } } };
  const lines = (await written('csv', {}, { ...logs[0], annotations })).trim().split('\n');
  expect(lines).toHaveLength(tree.thoughts.length + 1);
  expect(lines[0]).toContain(',move,follows,');
  expect(lines[3]).toContain(',read,1,');
});

test('the winning path alone is still a trace, and a figure', async () => {
  const path = open(await written('json', { winningPath: true })).tree;
  expect(traceOf(path).text).toContain('So the answer is 51.');
  expect(traceOf(path).sentences).toHaveLength(path.thoughts.length - 2);
  expect(await written('dot', { winningPath: true })).not.toContain('pruned');
});
