import { describe, expect, it } from 'vitest';
import { Workspace } from '@/lib/engine';
import { question } from '.';

const open = (input) => question.open(input, 'en');

describe('the question task', () => {
  it.each([
    'What is 2 times 3?\nAnswer: 6',
    'What is 2 times 3?\r\n答案：六',
    'What is 2 times 3? => 6',
    'What is 2 times 3? Answer: 6',
    'Q: What is 2 times 3?\nA: 6',
    '{"question": "What is 2 times 3?", "expectedAnswer": 6}',
    '{"question": "What is 2 times 3?", "expected_answer": "6"}',
    '{"question": "What is 2 times 3?", "answer": 6, "id": 1}',
    '{"question": "What is 2 times 3?", "expected": "2 * 3 = 6\\n#### 6"}',
  ])('keeps the expected answer of %j away from the model', (input) => {
    const { problem } = open(input);
    expect(problem.statement).toBe('What is 2 times 3?');
    expect([problem.check('six').right, problem.check('16').right]).toEqual([true, false]);
  });

  it('accepts any answer of a list', () => {
    const { problem } = open('{"question": "Capital of Italy?", "answer": ["Rome", "Roma"]}');
    const rights = ['Rome', 'Roma', 'Milan'].map((it) => problem.check(it).right);
    expect(rights).toEqual([true, true, false]);
  });

  it.each([[['41', 42]], [['A) 41', 'B) 42']], [{ B: 42, A: 41 }], [{ text: ['41', '42'] }]])(
    'shows the choices %j to the model, lettered',
    (choices) => {
      const { problem } = open(JSON.stringify({ question: '6 × 7?', choices, answer: 'B' }));
      expect(problem.statement).toBe('6 × 7?\nA) 41\nB) 42');
    },
  );

  it('asks for a real model when nothing tells the answer', () => {
    expect(open('Why is the sky blue?').problem.check('Scattering').right).toBeNull();
    const spec = { task: 'question', input: 'Why is the sky blue?', strategy: 'beam' };
    expect(() => new Workspace().create(spec)).toThrow(/Choose a real model/);
  });

  it('names what is wrong with an input', () => {
    expect(() => open('  ')).toThrow(/type a question/);
    expect(() => open('{"answer": 6}')).toThrow(/question: this is required/);
  });

  it('recognises an example typed alone, unless another answer is expected', () => {
    const typed = question.examples[0].input.toUpperCase().replace('?', '');
    expect(open(typed).problem.check('6').right).toBe(true);
    expect(open(`${typed}\nAnswer: 7`).problem.check('7').right).toBe(true);
  });

  it.each(question.examples)('is solved by searching: $title.en ($language)', async (example) => {
    const { input, language } = example;
    for (const strategy of ['beam', 'dfs', 'mcts']) {
      const perfect = { evaluator: { kind: 'oracle' }, practice: { mistakes: 0 } };
      const run = await new Workspace().run({
        task: 'question',
        input,
        language,
        strategy,
        ...perfect,
      });
      expect(run.outcome, strategy).toBe('solved');
    }
  });
});
