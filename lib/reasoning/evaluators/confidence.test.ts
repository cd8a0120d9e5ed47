import { describe, expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { readConfidence } from '../replies/confidence';
import { runScripted } from '../testing/scripted';

const token = (text, shares = { [text]: 1 }) => ({
  text,
  alternatives: Object.entries(shares).map(([text, probability]) => ({ text, probability })),
});
const reply = (...tokens) => ({ text: tokens.map(({ text }) => text).join(''), tokens });
const YES_OR_NO = 'Can it? {{format}}';

describe('the probability of a verdict', () => {
  test.each([
    ['yes against no', reply(token('Yes', { Yes: 0.6, No: 0.2, The: 0.2 })), 0.75],
    ['whichever word was written', reply(token('No', { Yes: 0.75, No: 0.25 })), 0.75],
    [
      'case and spaces pooled',
      reply(token('no', { ' yes': 0.1, YES: 0.1, no: 0.4, '▁No': 0.4 })),
      0.2,
    ],
    ['Chinese', reply(token('是', { 是: 0.5, 能: 0.1, 否: 0.1, 不: 0.3 })), 0.6],
    ['after Markdown', reply(token('**'), token('No', { No: 0.9, Yes: 0.1 }), token('**')), 0.1],
    [
      'after a label',
      reply(token('Answer'), token(':'), token(' Yes', { ' Yes': 0.7, ' No': 0.3 })),
      0.7,
    ],
    ['no rival in the list', reply(token('Yes', { Yes: 0.9, Y: 0.1 })), 1],
    ['three verdicts', reply(token('likely', { sure: 0.2, likely: 0.4, impossible: 0.4 })), 0.4],
    [
      'after thinking',
      reply(
        token('<think>'),
        token('No'),
        token('</think>'),
        token('\n'),
        token('No', { No: 0.6, Yes: 0.4 }),
      ),
      0.4,
    ],
    [
      'after thinking that the server set apart',
      {
        text: 'Yes',
        reasoning: 'Yes',
        tokens: [token('Yes'), token('Yes', { Yes: 0.8, No: 0.2 })],
      },
      0.8,
    ],
  ])('is read: %s', (_, sample, value) => {
    expect(readConfidence(sample, YES_OR_NO).value).toBe(value);
  });

  test('the start of a word counts where the prompt offers that word', () => {
    const sample = reply(token('Imp', { Imp: 0.6, Sure: 0.4 }), token('ossible'));
    expect(readConfidence(sample, 'Say sure or impossible.')).toMatchObject({
      value: 0.4,
      label: 'Impossible',
    });
    expect(readConfidence(sample, YES_OR_NO).value).toBeNull();
  });

  test.each([
    ['held only 30%', reply(token('The', { The: 0.7, Yes: 0.2, No: 0.1 }))],
    ['held only 10%', reply(token('Sure', { Sure: 0.9, No: 0.1 }), token(', here'))],
    ['held only 0%', reply(token('There'), token(' is'), token(' no'))],
    ['written word alone', reply(token('Yes', { Yes: 0.6 }))],
    ['no first word', reply(token('...'))],
    ['no first word', { text: 'Yes', reasoning: 'Hm', tokens: [token('No')] }],
  ])('is not guessed: %s', (why, sample) => {
    const reading = readConfidence(sample, YES_OR_NO);
    expect(reading.value).toBeNull();
    expect(reading.why.en).toContain(why);
  });
});

describe('the confidence evaluator', () => {
  const STEPS = '2 + 3 = 5 (left: 4 5 6)\n2 * 3 = 6 (left: 4 6 6)\n4 + 6 = 10 (left: 2 3 10)';
  const search = (judge, spec = {}) =>
    runScripted({ evaluator: { kind: 'confidence' }, ...spec }, ({ role, prompt }) =>
      role === 'proposer' ? STEPS : judge(prompt),
    );

  test('scores each thought from one short reply, and keeps the alternatives', async () => {
    const { children, asked } = await search((prompt) =>
      reply(
        token(
          'Yes',
          prompt.endsWith('4 6 6') ? { Yes: 0.9, No: 0.1 } : { No: 0.3, Yes: 0.6, I: 0.1 },
        ),
      ),
    );
    expect(asked('evaluator')[0]).toMatchObject({ samples: 1, maxTokens: 4, alternatives: 10 });
    expect(children[1].judgement.score).toBe(0.9);
    expect(children[0].judgement.readings[0].alternatives).toEqual([
      { text: 'Yes', probability: 0.6, value: 1 },
      { text: 'No', probability: 0.3, value: 0 },
      { text: 'I', probability: 0.1, value: null },
    ]);
  });

  test.each([
    ['gave no token probabilities', 'Yes'],
    ['thinks before it replies', { text: '', reasoning: 'Let me' }],
    ['thinks before it replies', '<think>Let me'],
  ])('pauses at the first reply of a model that %s', async (why, sample) => {
    const { run, asked } = await search(() => sample, { concurrency: 1 });
    expect(run.status).toBe('paused');
    expect(JSON.stringify(run.notice)).toContain(`test/one ${why}`);
    expect(asked('evaluator').length).toBeLessThanOrEqual(2);
  });

  test('is refused before any call when a person plays the model', () => {
    const spec = { task: 'game24', input: '4 5 6 10', model: 'human' };
    expect(() => new Workspace().create({ ...spec, evaluator: { kind: 'confidence' } })).toThrow(
      'a typed reply has none',
    );
  });

  test.each(['en', 'zh'])(
    'is played by the practice model, without ties, in %s',
    async (language) => {
      const workspace = new Workspace();
      const evaluator = { kind: 'confidence', samples: 3 };
      const run = await workspace.run({ task: 'game24', input: '4 5 6 10', evaluator, language });
      const first = workspace.tree(run.id).thoughts.filter(({ depth }) => depth === 1);
      const scores = first.flatMap(({ judgement }) => judgement?.score ?? []);
      expect(scores.length).toBeGreaterThan(5);
      expect(new Set(scores).size).toBe(scores.length);
    },
  );
});
