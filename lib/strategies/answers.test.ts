import { describe, expect, it } from 'vitest';
import { checkAtEnd, winningPath } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { played } from './testing/session';

const asking = (answer: unknown, strategy = 'cot', more = {}) => ({
  task: 'question',
  strategy,
  input: JSON.stringify({ question: 'When is it?', answer, ...more }),
});

describe('a run’s answer', () => {
  it('says so when a person wrote it', async () => {
    const workspace = new Workspace();
    const { id } = workspace.create({ ...asking('9 am', 'beam'), paused: true });
    workspace.command(id, { type: 'add', node: 0, text: 'Answer: 9:00 AM' });
    workspace.command(id, { type: 'resume' });
    expect((await workspace.settled(id)).check.how.en).toMatch(/^A person wrote this answer/);
  });

  it.each([
    ['9:00 a.m.', 'solved', 'same'],
    ['9 pm', 'exhausted', 'different'],
    ['9', 'answered', 'unknown'],
  ])(
    '%s ends %s, with both answers and how they were compared',
    async (given, outcome, verdict) => {
      const run = (await played(asking('9 am'), [`Think.\nAnswer: ${given}`])).run();
      expect(run).toMatchObject({ outcome, check: { verdict, given, expected: '9 am' } });
      expect(run.answer).toBe(verdict === 'different' ? null : given);
    },
  );

  it.each([
    'Answer: 3\nWait, no: it is 4.',
    'I don’t think the answer is 3.',
    'If the answer is 3, the sum fails.',
  ])('is not solved by a part of %j', async (reply) => {
    for (const strategy of ['cot', 'direct']) {
      expect((await played(asking('3', strategy), [reply])).run().check?.verdict).toBe('unknown');
    }
  });

  it('is neither right nor the best when the reply is cut off in it', async () => {
    const cut = { text: 'Add them.\nAnswer: 12', flag: { en: 'The reply was cut off.' } };
    expect((await played(asking('12'), [cut])).run().check?.verdict).toBe('unknown');
    expect((await played(asking(null), [cut])).tree().end.why.en).toBe(
      'The run ended with this answer. The reply was cut off. Nothing can check it.',
    );
  });

  it('is the best of the wrong ones when a search finds no other', async () => {
    const spec = { ...asking('3', 'beam'), evaluator: { kind: 'none' } };
    expect((await played(spec, ['Answer: 4\nAnswer: 5'])).run()).toMatchObject({
      outcome: 'exhausted',
      check: { verdict: 'different', given: '4', expected: '3' },
    });
  });

  it('may be a letter or the choice itself, and the practice model errs among the choices', async () => {
    const spec = asking('B', 'direct', { choices: ['Monday', 'Friday'] });
    expect((await played(spec, ['Friday'])).run().outcome).toBe('solved');
    const given = new Set();
    for (let seed = 0; seed < 12; seed++) {
      given.add((await new Workspace().run({ ...spec, seed })).check?.given);
    }
    expect([...given].sort()).toEqual(['A', 'B']);
  });
});

describe('votes', () => {
  const vote = async (...answers: string[]) => {
    const replies = answers.map((answer, i) => `Chain ${i}.\nAnswer: ${answer}`);
    const tree = (await played(asking('3 March', 'self-consistency'), replies)).tree();
    return { tree, tally: tree.thoughts[tree.end.node] };
  };

  it('keep different dates apart, and count one date however it is written', async () => {
    const { tree, tally } = await vote('3 April', '3 March', 'March 3rd', '3 May', '3月3日');
    expect(tally.text).toBe('“3 March” wins with 3 of 5 votes.');
    expect(checkAtEnd(tree).verdict).toBe('same');
    expect(winningPath(tree).filter(({ kind }) => kind === 'answer')).toHaveLength(3);
  });

  it('do not join two answers through a third that resembles both', async () => {
    const { tally } = await vote('3', '3 apples', '3 pears', '\\sqrt{8}', '2√2');
    expect(tally.picture.rows.map(({ count }) => count)).toEqual([2, 2, 1]);
  });
});

describe('a custom task', () => {
  const task = { problem: 'Plan the move.', stages: ['Backup', 'Rollback'] };
  const custom = (definition: object, more = {}) => ({
    task: 'custom',
    input: JSON.stringify(definition),
    proposer: { samples: 1 },
    ...more,
  });

  it.each(['beam', 'cot'])('is not solved under %s by our own headings', async (strategy) => {
    const checker = { kind: 'contains-all', phrases: task.stages };
    const spec = custom({ ...task, checker }, { strategy, evaluator: { kind: 'none' } });
    const refusal = 'I cannot help with that.\nI really cannot.';
    expect((await played(spec, [refusal, refusal])).run().check).toMatchObject({
      verdict: 'different',
      how: { en: 'It does not mention: Backup, Rollback.' },
    });
  });

  it.each([
    ['About 3.1 metres', 'same'],
    ['3.3', 'different'],
    ['3.14x', 'different'],
    ['3.1 or 9', 'different'],
    ['\\pi', 'same'],
  ])('takes %s as %s from 3.14, give or take 0.05', async (reply, verdict) => {
    const checker = { kind: 'number', answer: 3.14, tolerance: 0.05 };
    const spec = custom({ problem: 'How far?', checker }, { strategy: 'direct' });
    expect((await played(spec, [reply])).run().check).toMatchObject({
      verdict,
      expected: '3.14 ± 0.05',
    });
  });

  it('calls no answer the best when no score could be read', async () => {
    const spec = custom({ ...task, stages: ['Backup'] }, { strategy: 'beam' });
    const { end } = (await played(spec, ['Copy it.', 'Hm.', 'Hm.', 'Hm.'])).tree();
    expect(end.why.en).toMatch(/^No score could be read/);
  });
});
