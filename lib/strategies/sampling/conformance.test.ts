import { expect } from 'vitest';
import { winningPath } from '@/lib/core';
import { conformance } from '../testing/conformance';
import { asking } from '../testing/session';

const answerIn = (text) => text.split('Answer: ').at(-1);

function endsWith(tree, verdict) {
  expect(tree.end.outcome).toBe(verdict.right ? 'solved' : 'exhausted');
  expect(tree.thoughts[tree.end.node].final.answer).toBe(verdict.answer);
}

for (const strategy of ['direct', 'cot']) {
  conformance({
    name: strategy,
    specs: [{ ...asking('Eggs'), strategy, practice: { slips: 4 } }],
    textbook({ tree, log, plan }) {
      const [call, ...others] = log.calls;
      const [{ text }] = call.samples;
      expect(others).toEqual([]);
      expect(tree.thoughts.slice(1).map((it) => it.text)).toEqual(text.split('\n'));
      endsWith(tree, plan.task.problem.check(answerIn(text)));
    },
  });
}

conformance({
  name: 'self-consistency',
  specs: [{ ...asking('The night bus'), strategy: 'self-consistency', practice: { mistakes: 2 } }],
  textbook({ tree, log, plan }) {
    expect(log.calls.map(({ samples }) => samples.length)).toEqual([5]);
    const verdicts = log.calls[0].samples.map(({ text }) =>
      plan.task.problem.check(answerIn(text)),
    );
    const votes = ({ meaning }) => verdicts.filter((it) => it.meaning === meaning).length;
    endsWith(
      tree,
      verdicts.reduce((best, it) => (votes(it) > votes(best) ? it : best)),
    );
  },
});

conformance({
  name: 'best-of-n',
  specs: [{}, { scoring: 'whole', pick: 'weighted' }].map((options) => ({
    ...asking('The night bus'),
    strategy: 'best-of-n',
    options: { samples: 3, ...options },
    practice: { mistakes: 2 },
  })),
  textbook({ tree, log, plan }) {
    const chains = [];
    for (const thought of tree.thoughts.slice(1).filter(({ kind }) => kind !== 'tally')) {
      if (thought.depth === 1) chains.push([]);
      chains.at(-1).push(thought.judgement?.score ?? Infinity);
    }
    const samples = log.calls[0].samples.map(({ text }, i) => ({
      ...plan.task.problem.check(answerIn(text)),
      score: Math.min(...chains[i]),
    }));
    const worth = (sample) =>
      samples
        .filter((it) =>
          plan.options.pick === 'best' ? it === sample : it.meaning === sample.meaning,
        )
        .reduce((sum, { score }) => sum + score, 0);
    expect(samples).toHaveLength(3);
    endsWith(
      tree,
      samples.reduce((best, it) => (worth(it) > worth(best) ? it : best)),
    );
  },
});

conformance({
  name: 'tot-prompt',
  specs: [{ task: 'game24', input: '4 5 6 10', strategy: 'tot-prompt', practice: { mistakes: 0 } }],
  textbook({ tree, log, plan }) {
    const [{ text }] = log.calls[0].samples;
    const chosen = text
      .split('Round')
      .slice(1)
      .map((round) => {
        const [, letter] = round.match(/Choose: (.)/);
        return round.match(new RegExp(`^${letter}\\. (.*) \\|`, 'm'))[1];
      });
    expect(log.calls).toHaveLength(1);
    expect(
      winningPath(tree)
        .slice(1, -1)
        .map((it) => it.text),
    ).toEqual(chosen);
    endsWith(tree, plan.task.problem.check(answerIn(text)));
  },
});
