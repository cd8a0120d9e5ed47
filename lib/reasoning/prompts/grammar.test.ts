import { describe, expect, test } from 'vitest';
import { CATALOGUE } from '@/lib/engine';
import { runScripted } from '../testing/scripted';
import { grammarOf } from './grammar';

const PIECE = /"(?:[^"\\]|\\.)*"|\[(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|[a-z]+|\S/g;

/** These grammars never recurse, so each is also a regular expression. */
function allows(grammar, reply) {
  const rules = Object.fromEntries(grammar.split('\n').map((rule) => rule.split(/ ::= (.*)/)));
  const source = (expression) =>
    expression
      .match(PIECE)
      .map((piece) => {
        if (piece[0] === '"')
          return `(?:${JSON.parse(piece).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`;
        return /^[a-z]/.test(piece) ? `(?:${source(rules[piece])})` : piece;
      })
      .join('');
  return new RegExp(`^(?:${source(rules.root)})$`, 's').test(reply);
}

const STEPS = '2 + 3 = 5\n2 * 3 = 6';
const QUESTION = { task: 'question', input: 'What is 6 times 7?' };

async function firstRequest(role, spec) {
  const { asked } = await runScripted({ budget: { calls: 4 }, ...spec }, () => STEPS);
  return asked(role)[0];
}

describe('a built-in prompt’s grammar', () => {
  test.each([
    ['proposer', {}, '2 + 3 = 6\n6 / 4 = 3/2', ['2 + 2 = 4', '20 - 3 = 17', 'Here are the steps:']],
    ['proposer', { proposer: { kind: 'sample' } }, '4 * 6 = 24', [STEPS]],
    ['evaluator', {}, 'Very close.\n\nVerdict: likely', ['Sure', 'Verdict: sure\nVerdict: sure']],
    ['evaluator', { language: 'zh' }, '4 * 6 = 24\n结论：确定', ['结论：也许']],
    [
      'evaluator',
      { evaluator: { kind: 'score', scale: 1 } },
      '{"reason": "Close.", "score": 0.7}',
      ['{"reason": "Close.", "score": 7}'],
    ],
    [
      'evaluator',
      { evaluator: { kind: 'rubric', criteria: { 'a "b"': 1 } } },
      '{"reason": "Close.", "a \\"b\\"": 10}',
      ['{"reason": "Close."}'],
    ],
    [
      'evaluator',
      { evaluator: { kind: 'vote' } },
      '{"reason": "Close.", "choice": 2}',
      ['{"reason": "Close.", "choice": 3}'],
    ],
    [
      'evaluator',
      { evaluator: { together: true } },
      '1: Close. Verdict: sure\n2: Verdict: likely',
      ['1: Verdict: sure'],
    ],
    ['proposer', { ...QUESTION, strategy: 'direct' }, 'Answer: 42', ['6 * 7 = 42\nAnswer: 42']],
    ['proposer', QUESTION, 'Add 7 six times.\nAnswer: 42', ['6 * 7 = 42']],
    ['proposer', { ...QUESTION, strategy: 'beam' }, '6 * 7 = 42\nAnswer: 42', ['The steps:']],
    ['proposer', { ...QUESTION, strategy: 'dfs', options: { maxDepth: 1 } }, 'Answer: 42', [STEPS]],
    [
      'proposer',
      { ...QUESTION, strategy: 'tot-prompt', options: { breadth: 2 } },
      'Round 1\nA. Add | 3/10\nB. Multiply | 10/10\nChoose: B\nAnswer: 42',
      ['Answer: 42'],
    ],
    [
      'proposer',
      { ...QUESTION, strategy: 'react' },
      'Thought: Multiply.\nAction: calculate\nAction Input: {"expression": "6*7"}',
      ['Thought: Multiply.\nAction: abacus\nAction Input: {}'],
    ],
  ])('holds the %s of %j to its format', async (role, spec, good, bad) => {
    const { replyGrammar } = await firstRequest(role, spec);
    expect(allows(replyGrammar, good)).toBe(true);
    expect(bad.filter((reply) => allows(replyGrammar, reply))).toEqual([]);
  });

  test.each([
    ['proposer', { proposer: { prompt: 'Steps from {{state}}' } }],
    ['proposer', { options: { checks: false } }],
    ['evaluator', { evaluator: { kind: 'score', prompt: '{{state}} {{format}}' } }],
    ['proposer', { task: 'custom', input: 'Write a poem.', strategy: 'direct' }],
  ])('is not sent for the %s of %j', async (role, spec) => {
    const { replyGrammar, replySchema } = await firstRequest(role, spec);
    expect([replyGrammar, replySchema]).toEqual([undefined, undefined]);
  });

  test.each(['game24', 'river', 'jumps', 'sudoku', 'crossword'])(
    'rules out no legal step on the way through %s',
    (id) => {
      const task = CATALOGUE.tasks.find((it) => it.id === id);
      for (const { input, language = 'en' } of task.examples.slice(0, 3)) {
        const { problem, knowledge } = task.open(input, language);
        let state = problem.start;
        for (let depth = 0; depth < 3 && problem.standing(state).is === 'open'; depth++) {
          const grammar = grammarOf(problem.stepGrammar(state).line);
          const steps = knowledge.moves(state).map((move) => problem.advance(state, move));
          const legal = steps.filter((step) => step.legal);
          const lines = legal.map(({ text }) => text.replace(/( \(left|, r\d).*/, ''));
          expect(lines.filter((line) => !allows(grammar, line))).toEqual([]);
          state = legal.at(-1)?.state ?? state;
        }
      }
    },
  );
});
