import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkPins } from '../check-pins';
import { addPin } from '../pins';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';

const folder = process.env.THOUGHTSCOPE_PUBLIC_DATA;
const LOG = 'tree-of-thought-llm/game24/gpt-4_0.7_propose1_value3_greedy5_start900_end1000.json';

describe.skipIf(!folder)(
  'the GPT-4 log (set THOUGHTSCOPE_PUBLIC_DATA)',
  { timeout: 60_000 },
  () => {
    test('the oracle rescues the 12 runs lost to scores, and only a real judge passes their pins', async () => {
      const { analysis, workspace, importLog } = openAnalysis(() => 'impossible');
      const { batch } = importLog(readFileSync(join(folder, LOG)));
      const oracle = { kind: 'oracle' };
      const request = { batch, evaluator: oracle };
      const { id } = await analysis.experiments.create(request, 'practice');
      const { result } = await analysis.experiments.settled(id);
      expect(result.byDepth[0]).toMatchObject({ scored: 917, before: expect.closeTo(0.759, 3) });
      expect(result.runsRescued).toBe(12);

      const pins = analysis.experiments
        .thoughts(id, 'rescued')
        .filter(({ atTheLoss }) => atTheLoss)
        .map(({ run, node }) => addPin(workspace, { run, node }));
      const check = (evaluator) =>
        checkPins(
          pins,
          { evaluator, model: SCRIPTED, budget: {}, concurrency: 8 },
          workspace.environment,
        );
      expect(await check(oracle)).toMatchObject({ failed: 0 });
      expect(await check({ kind: 'value' })).toMatchObject({ passed: 0 });
    });
  },
);
