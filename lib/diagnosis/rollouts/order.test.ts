import { expect, test } from 'vitest';
import { pathTo, seededRandom } from '@/lib/core';
import { examine } from '../examine';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';
import { mostInRun, nextInRun } from './order';

const DEPTH = 4;

/** A made-up search space. A step is named by its path, and one bad step spoils all after it. */
function world(seed: number) {
  const luck = (name: string, about: string) => seededRandom(seed, name, about)();
  const isSound = (path: string[]) => path.every((name) => luck(name, 'sound') < 0.55);
  const namesIn = (text: string) => text.match(/\bGo\w+/g) ?? [];
  const reply = (prompt: string) => {
    const path = namesIn(prompt);
    const last = path.at(-1) ?? 'Go';
    if (prompt.includes('judge')) return `Score: ${Math.floor(luck(last, 'score') * 10) * 10}`;
    if (path.length === DEPTH) return `Answer: ${isSound(path) ? 1 : 2}`;
    const count = 1 + Math.floor(luck(last, 'count') * 3);
    return ['a', 'b', 'c']
      .slice(0, count)
      .map((letter) => `${last}${letter} now.`)
      .join('\n');
  };
  return { reply, isViable: (text: string) => isSound(namesIn(text)) };
}

test.each([
  ['greedy', {}],
  ['beam', { width: 2 }],
  ['dfs', { threshold: 0.3 }],
  ['best-first', {}],
])(
  '%s: a few rollouts find the cause that trying every thought finds',
  async (strategy, options) => {
    let undiagnosed = 0;
    for (let seed = 0; seed < 25; seed++) {
      const { reply, isViable } = world(seed);
      const { workspace } = openAnalysis(reply);
      const input = 'How many?\nAnswer: 1';
      const { id } = await workspace.run({
        task: 'question',
        input,
        strategy,
        options,
        model: SCRIPTED,
      });
      const tree = workspace.tree(id);
      const knowing = (nodes: Iterable<number>) => {
        const counts = [...nodes].map((node) => {
          const right = isViable(
            pathTo(tree, node)
              .map(({ text }) => text)
              .join(' '),
          )
            ? 5
            : 0;
          return [node, { right, total: 8, model: SCRIPTED }];
        });
        return examine(tree, workspace.environment.catalogue, {
          rollouts: Object.fromEntries(counts),
        });
      };
      if (knowing([]).finding.is !== 'unknown') continue;
      undiagnosed += 1;

      const tried = new Set<number>();
      for (let next; (next = nextInRun(knowing(tried), tried));) tried.add(next.id);
      const steps = tree.thoughts.filter((it) => it.id > 0 && !it.final).map((it) => it.id);
      const { cause, depth } = knowing(steps).finding;
      const found = knowing(tried).finding;
      // A search that goes back may have left viable thoughts at several depths, and any will do.
      const where = ['greedy', 'beam'].includes(strategy) ? { depth } : {};
      expect(found, `seed ${seed}`).toMatchObject({ is: 'lost', cause, ...where });
      expect(tried.size, `seed ${seed}`).toBeLessThanOrEqual(mostInRun(knowing([])));
    }
    expect(undiagnosed).toBeGreaterThan(5);
  },
);
