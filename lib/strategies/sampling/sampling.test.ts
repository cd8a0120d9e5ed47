import { describe, expect, it } from 'vitest';
import { CATALOGUE, Workspace } from '@/lib/engine';
import { question } from '@/lib/tasks/question';
import { played, solvedOutOf } from '../testing/session';

const SIX = { task: 'question', input: 'What is 2 times 3?\nAnswer: 6' };
const HAND = { task: 'game24', input: '4 5 6 10' };

describe('a chain of thought', () => {
  const cot = { ...SIX, strategy: 'cot' };

  it('marks the first wrong step, and says why it ends without a solution', async () => {
    const reply = `Happy to help!
1. **10 - 6 = 5** (left: 4 5 5)
2. 5 * 5 = 26 (left: 4 26)

**Answer:** 5 * 5 - 4`;
    const session = await played({ ...HAND, strategy: 'cot' }, [reply]);
    expect(session.tree().thoughts.map((it) => it.ruling)).toEqual([
      undefined,
      'illegal',
      undefined,
      undefined,
    ]);
    expect(session.tree().thoughts[0].expansions[0].ignored).toEqual(['Happy to help!']);
    expect(session.run()).toMatchObject({
      outcome: 'exhausted',
      notice: expect.stringMatching(/is wrong/),
    });
  });

  it.each([
    'Two threes.\nSo the answer is **6**.\n\nLet me know if you need 2 more!',
    '<think>Answer: 5</think>Double 3.\nThat makes six.',
    '### Step 1\nDouble 3.\n\n### Final Answer\nIt makes **6**.\nThat took 1 step.',
    'So 2 groups of 3 make 6.\n\nIf you have more questions, just ask!\n',
    '2 × 3 = 6\n答案：六个',
    'Final Answer: 6\nExplanation: 2 groups of 3.',
  ])('finds the answer in %j', async (reply) => {
    expect((await played(cot, [reply])).run().outcome).toBe('solved');
  });

  it('ends answered when nothing can check it, and shows an empty reply as such', async () => {
    const open = { ...cot, input: 'Name a colour.' };
    expect((await played(open, ['Answer: teal'])).run()).toMatchObject({
      outcome: 'answered',
      answer: 'teal',
    });
    expect((await played(open, [''])).run().notice).toMatch(/No answer could be read/);
  });

  it('goes on from before a pruned step, and returns to the old line on undo', async () => {
    const session = await played(cot, ['Take 2.\nAdd 3.\nAnswer: 5', 'Triple it.\nAnswer: 6']);
    expect((await session.edit('prune', 'Add 3')).answer).toBe('6');
    expect(session.prompt()).toContain('Take 2.');
    expect(session.prompt()).not.toContain('Add 3.');
    expect((await session.edit('undo')).outcome).toBe('exhausted');
    expect((await session.edit('rescore', 'Triple', { score: 1 })).outcome).toBe('solved');
    expect(session.requests).toHaveLength(2);
  });

  it('tells the model of a step that was scored low, until it is restored', async () => {
    const session = await played(cot, ['Add 3.\nAnswer: 5', 'Answer: 6']);
    await session.edit('rescore', 'Add 3', { score: 0.1 });
    expect(session.prompt()).toMatch(/rejected[^]*- Add 3\./);
    expect(session.drawn()).toBe(
      'Add 3. · 0.10 · pruned\n  Answer: 5 · dormant\nAnswer: 6 · solved',
    );
    expect((await session.edit('restore', 'Add 3')).outcome).toBe('exhausted');
  });

  it('asks again after a backtrack, and takes in an added thought or answer', async () => {
    const session = await played(cot, ['Take 2.\nAnswer: 5', 'Answer: 4', 'Answer: 7']);
    expect((await session.edit('backtrack', 'Take 2')).notice).toContain('“4”');
    await session.edit('add', 'Take 2', { text: 'Times means multiply.' });
    expect(session.prompt()).toContain('Take 2.\nTimes means multiply.');
    expect((await session.edit('add', 0, { text: 'Answer: six' })).outcome).toBe('solved');
    expect(session.requests).toHaveLength(3);
  });

  it('sends a person’s prompt as it is, with the edits before it', async () => {
    const session = await played({ ...cot, proposer: { prompt: 'Q: {{input}}' } }, [
      'Answer: 5',
      'Answer: 6',
    ]);
    await session.edit('add', 0, { text: 'Multiply.' });
    expect(session.requests[1].messages).toEqual([
      { role: 'system', content: expect.stringContaining('Multiply.') },
      { role: 'user', content: 'Q: What is 2 times 3?' },
    ]);
  });

  it('shows examples only when asked', async () => {
    expect((await played(cot)).prompt()).not.toContain('jars');
    expect((await played({ ...cot, options: { examples: true } })).prompt()).toContain('jars');
  });
});

describe('self-consistency', () => {
  const spec = { ...SIX, strategy: 'self-consistency' };
  const chains = (...answers) => answers.map((it, i) => `Chain ${i}.\nThen ${i}.\nAnswer: ${it}`);
  const tally = (session) => session.tree().thoughts[session.tree().end.node];

  it('counts by meaning, in one request, and joins the chains in a tally', async () => {
    const session = await played(spec, chains(7, '6.0', 'six apples', 7, '六个'));
    expect(session.run()).toMatchObject({ outcome: 'solved', usage: { calls: 1 } });
    expect(tally(session).parents).toHaveLength(5);
    expect(tally(session).picture.rows.map(({ count }) => count)).toEqual([3, 2]);
  });

  it('shows a tie, and lets the first answer win though the checker prefers another', async () => {
    const session = await played(spec, chains(12, 6, 12, 9, 6));
    expect(tally(session).text).toMatch(/^A tie: 2 answers each have 2 of 5/);
    expect(session.run().outcome).toBe('exhausted');
  });

  it('counts again when a chain is pruned, restored or scored, with no new call', async () => {
    const session = await played(spec, chains(12, 6, 12, 9, 6));
    expect((await session.edit('prune', 'Chain 0')).answer).toBe('6');
    expect((await session.edit('restore', 'Chain 0')).answer).toBeNull();
    expect((await session.edit('rescore', 'Chain 1', { score: 1 })).answer).toBe('6');
    expect((await session.edit('prune', 'Answer: 6')).answer).toBe('6');
    expect((await session.edit('prune', 'Chain 1')).answer).toBeNull();
    expect(session.requests).toHaveLength(1);
  });

  it('finishes a chain again from a pruned step, and draws more after a backtrack', async () => {
    const replies = [...chains(5, 6, 5), 'Answer: 6', ...chains(1, 1, 1)];
    const session = await played({ ...spec, options: { samples: 3 } }, replies);
    expect((await session.edit('prune', 'Then 0')).answer).toBe('6');
    await session.edit('backtrack', 0);
    expect(tally(session).text).toBe('“1” wins with 3 of 6 votes.');
  });
});

describe('a tree in one prompt', () => {
  const spec = { ...HAND, strategy: 'tot-prompt' };
  const reply = `### Round 1
- **A.** 4 + 5 = 9 (left: 6 9 10) | 3/10
- **B.** 10 - 6 = 4 (left: 4 4 5) | 8/10
**Choose: B**, as it leaves more room.
Round 2
A) 4 * 5 = 20 (left: 4 20) (score: 9/10)
B) 4 + 4 = 8 (left: 5 8)
Round 3
A. 4 + 20 = 24 (left: 24) | 10/10
Answer: (10 - 6) * 5 + 4`;

  it('draws the reply’s rounds with its own ratings, and says that no search ran', async () => {
    const session = await played(spec, [reply]);
    expect(session.drawn()).toBe(`4 + 5 = 9 (left: 6 9 10) · 0.30 · pruned
10 - 6 = 4 (left: 4 4 5) · 0.80
  4 * 5 = 20 (left: 4 20) · 0.90
    4 + 20 = 24 (left: 24) · 1.00
      Answer: (10 - 6) * 5 + 4 · solved
  4 + 4 = 8 (left: 5 8) · pruned`);
    expect(session.workspace.log(session.id).events[1].why.en).toContain('No search runs');
  });

  it('goes on from a step that was passed over, once it is restored', async () => {
    const session = await played(spec, [reply, 'Answer: 4 + 5']);
    expect((await session.edit('restore', '4 + 5 = 9')).outcome).toBe('exhausted');
    expect(session.prompt()).toContain('4 + 5 = 9');
  });
});

describe('on the practice model', () => {
  const SINGLE_LINE = [
    'direct',
    'cot',
    'self-consistency',
    'tot-prompt',
    'react',
    'reflexion',
    'sequential',
  ];

  it('steps beat a direct answer, and several chains beat one', async () => {
    const solved = (strategy) =>
      solvedOutOf(60, (seed) => ({
        task: 'question',
        input: question.examples[seed % 10].input,
        strategy,
      }));
    const [direct, cot, several] = [
      await solved('direct'),
      await solved('cot'),
      await solved('self-consistency'),
    ];
    expect(cot).toBeGreaterThan(direct + 6);
    expect(several).toBeGreaterThan(cot + 6);
  });

  it.each(['game24', 'river', 'sudoku', 'jumps', 'question', 'custom'])(
    'every one-line strategy solves %s when it makes no mistakes',
    async (task) => {
      const [{ input }] = CATALOGUE.tasks.find(({ id }) => id === task).examples;
      for (const strategy of SINGLE_LINE) {
        for (const language of ['en', 'zh']) {
          const run = await new Workspace().run({
            task,
            input,
            strategy,
            language,
            practice: { mistakes: 0 },
          });
          expect(run.outcome, `${strategy} ${language}: ${run.notice}`).toBe('solved');
        }
      }
    },
  );

  it.each(SINGLE_LINE)('%s refuses an unknown prompt variable before any call', (strategy) => {
    const spec = { ...SIX, strategy, proposer: { prompt: '{{nope}}' } };
    expect(() => new Workspace().create(spec)).toThrow(/proposer.prompt: the variable {{nope}}/);
  });
});
