import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openAnalysis } from './testing/open-analysis';

const folder = process.env.THOUGHTSCOPE_PUBLIC_DATA;
const SEARCH = '0.7_propose1_value3_greedy5_start900_end1000.json';

function open(file: string) {
  const { analysis, importLog } = openAnalysis();
  return { analysis, ...importLog(readFileSync(join(folder ?? '', file))) };
}

describe.skipIf(!folder)(
  'the public logs (set THOUGHTSCOPE_PUBLIC_DATA)',
  { timeout: 60_000 },
  () => {
    const gpt4 = `tree-of-thought-llm/game24/gpt-4_${SEARCH}`;

    test('the GPT-4 log has the causes and AUCs that an exact solver counts', async () => {
      const { analysis, batch } = open(gpt4);
      const { solved, failures, evaluator } = await analysis.diagnose(batch);
      const labels: Record<string, string> = {};
      for (const { cause, label } of failures)
        labels[cause] = `${labels[cause] ?? ''} ${label}`.trim();
      expect(solved).toBe(69);
      expect(labels).toEqual({
        generator: '906 912 919 930 932 933 949 950 951 961 986 989 991 992',
        tie: '914 921 931 936 938 948 957 969 975 984',
        evaluator: '928 968',
        answer: '902 972 979 982 988',
      });
      expect(evaluator.byDepth).toMatchObject([
        { depth: 1, scored: 917, viable: 226, auc: expect.closeTo(0.759, 3) },
        { depth: 2, scored: 3014, viable: 181, auc: expect.closeTo(0.9998, 4) },
        { depth: 3, scored: 1521, viable: 157, auc: 1 },
      ]);
    });

    test.each([
      [{ strategy: 'beam' }, 78, 4793],
      [{ strategy: 'beam', options: { finish: 'rule' } }, 78, 1470],
      [{ strategy: 'dfs', evaluator: 'none', options: { finish: 'rule' } }, 84, 540],
    ])('replaying it with %j solves %i in %i requests', async (settings, solved, calls) => {
      const { analysis, batch } = open(gpt4);
      expect(await analysis.replay(batch, settings)).toMatchObject({ solved, usage: { calls } });
    });

    test.each([
      ['gpt-4o-mini', 100, 19_160],
      ['Meta-Llama-3.1-8B-Instruct-GGUF', 13, 4361],
    ])('the %s log is explained by the lines that were not steps', async (model, runs, total) => {
      const { analysis, batch } = open(`federated-mcts/${model}_${SEARCH}`);
      const { failures, candidates, beam, remarks } = await analysis.diagnose(batch);
      expect(failures).toHaveLength(runs);
      expect(candidates.total).toBe(total);
      expect(beam?.notSteps.value).toBeGreaterThan(0.5);
      expect(remarks[0].en).toMatch(/were not steps at all, and they took/);
    });
  },
);
