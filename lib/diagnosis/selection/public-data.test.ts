import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkAnswer } from '@/lib/answers';
import { openAnalysis } from '../testing/open-analysis';

const folder = process.env.THOUGHTSCOPE_PUBLIC_DATA;

function open(file: string) {
  const { analysis, importLog } = openAnalysis();
  const bytes = readFileSync(join(folder ?? '', file));
  return { analysis, bytes, ...importLog(bytes) };
}

describe.skipIf(!folder)(
  'public samples (set THOUGHTSCOPE_PUBLIC_DATA)',
  { timeout: 90_000 },
  () => {
    test('best_of_4 has a right sample in 8 problems of 10', async () => {
      const { analysis, batch } = open('search-and-learn/best_of_4.jsonl');
      expect((await analysis.diagnose(batch)).selection).toMatchObject({ problems: 10, any: 8 });
    });

    test('the picks of best_of_256 are those recorded, but where cut-off samples won its vote', async () => {
      const { analysis, batch, bytes } = open('search-and-learn/best_of_256.jsonl');
      const rows = bytes
        .toString()
        .split('\n', 3)
        .map((line) => JSON.parse(line));
      const differing = [];
      for (const [way, name] of [
        ['majority', 'maj'],
        ['best', 'naive'],
        ['weighted', 'weighted'],
      ] as const) {
        for (let n = 1; n <= 256; n *= 2) {
          for (const result of ['missed', 'unwritten', 'right'] as const) {
            const { problems } = await analysis.picks(batch, { way, combine: 'last', n, result });
            for (const { label, chosen } of problems) {
              const recorded = rows.find((it) => it.unique_id === label)[`pred_${name}@${n}`];
              const { verdict } = checkAnswer(chosen?.answer ?? '', recorded);
              if (verdict !== 'same') differing.push(`${name}@${n} ${recorded}`);
            }
          }
        }
      }
      const byCutOff = [
        'maj@32',
        'maj@64',
        'maj@128',
        'maj@256',
        'weighted@64',
        'weighted@128',
        'weighted@256',
      ];
      expect(differing).toEqual(byCutOff.map((it) => `${it} \\boxed{1}`));
    });
  },
);
