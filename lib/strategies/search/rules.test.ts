import { expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';

test.each(['beam', 'dfs', 'greedy', 'best-first'])(
  'when %s fails, its account adds up to the run’s count of thoughts',
  async (strategy) => {
    const spec = { task: 'game24', input: '1 1 2 2', strategy };
    const { notice, thoughts } = await new Workspace().run(spec);
    const [total, ...parts] = /Of .*?\./.exec(notice)[0].match(/\d+/g).map(Number);
    expect([total, parts.reduce((a, b) => a + b)]).toEqual([thoughts, thoughts]);
  },
);
