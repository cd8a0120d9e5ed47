import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesIn } from '@/lib/reasoning';
import { diffOf } from './diff';
import { readRewrite, readTypedJudge } from './read-rewrite';

const RULES = { variables: ['problem', 'state', 'step', 'format'], showing: ['state', 'step'] };
const OLD = '{{problem}}\n\n{{state}}\n\nIs it right? {{format}}';
const NEW = '{{problem}}\nCheck the sums in {{state}}.\n{{format}}';
const advised = (advice: string): string => OLD.replace('Is it', `${advice}\n\nIs it`);
const CUT = { en: 'Cut off.' };

test.each([
  NEW,
  `The judge trusts tone.\n<prompt>\n${NEW}\n</prompt>\nThat should help.`,
  `I will use <prompt> tags. Old: <prompt>${OLD}</prompt> New: <PROMPT>${NEW}</PROMPT>`,
  `<think>Hmm {{x}}</think><prompt>${NEW}`,
  `Try this:\n\`\`\`text\n${NEW}\n\`\`\`\nIt checks sums.`,
  `Here is the new prompt:\n\n${NEW}\n\nLet me know if you need more.`,
  `**Improved prompt:** ${NEW}`,
  JSON.stringify({ reason: 'Sums.', prompt: NEW }),
  NEW.replaceAll('{{', '{').replaceAll('}}', '}'),
])('reads a whole prompt in %j', (text) => {
  expect(readRewrite({ text }, 'prompt', OLD, RULES)).toEqual({ prompt: NEW });
});

test.each([
  [{ text: 'Check each sum.' }, 'Check each sum.'],
  [{ text: 'Advice: "Check each sum."' }, 'Check each sum.'],
  [{ text: 'Check each sum. Check each sum. Check each', flag: CUT }, 'Check each sum.'],
  [{ text: 'Check {{step}} with care.' }, 'Check {{step}} with care.'],
  [{ text: '检查每一步的计算。' }, '检查每一步的计算。'],
])('puts the advice %j before the question', (reply, advice) => {
  expect(readRewrite(reply, 'advice', OLD, RULES)).toEqual({ prompt: advised(advice) });
});

test.each([
  [{ text: '' }, /neither/],
  [{ text: '{"reason": "It is all fine.", "score": 80}' }, /neither/],
  [{ text: 'I cannot help with that request.' }, /neither/],
  [{ text: '<prompt>{{problem}} {{state}} Check th', flag: CUT }, /cut off/],
  [{ text: '<prompt>Judge the step with care.</prompt>' }, /never see the thought/],
  [{ text: '{{problem}} {{steps}}' }, /\{\{steps\}\} is unknown/],
])('refuses %j', (reply, why) => {
  expect(readRewrite(reply, 'prompt', OLD, RULES).flaw.en).toMatch(why);
});

test('gives a model’s prompt back its format, and leaves a person’s as typed', () => {
  const text = '{{problem}} {{state}}';
  expect(readRewrite({ text }, 'prompt', OLD, RULES).prompt).toBe(`${text}\n\n{{format}}`);
  expect(readTypedJudge(text, OLD, RULES)).toEqual({ prompt: text });
  expect(readTypedJudge('Is {state} right?', OLD, RULES).flaw.en).toMatch(/never see/);
});

const PIECES = [
  '<prompt>',
  '</prompt>',
  '```\n',
  '\n',
  ' ',
  '{{state}}',
  '{{x}}',
  '{',
  '}',
  'sum',
  'a',
  '。',
  '😀',
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 30 }).map((it) => it.join(''));

test('whatever is legal shows the thought, and names no unknown variable', () => {
  const holds = (text: string, asked: 'prompt' | 'advice'): boolean => {
    const { prompt, flaw } = readRewrite({ text }, asked, OLD, RULES);
    const names = namesIn(prompt);
    return !!flaw || (names.includes('state') && names.every((it) => RULES.variables.includes(it)));
  };
  fc.assert(fc.property(texts, fc.constantFrom('prompt', 'advice'), holds), { seed: 1 });
});

test('a difference holds both texts whole', () => {
  const holds = (before: string, after: string): void => {
    const { parts } = diffOf(before, after);
    const without = (change: string) =>
      parts.map((it) => (it.change === change ? '' : it.text)).join('');
    expect([without('added'), without('removed')]).toEqual([before, after]);
  };
  fc.assert(fc.property(texts, texts, holds), { seed: 1 });
  expect(diffOf('Check the work now', 'Check every sum now').parts.map(({ text }) => text)).toEqual(
    ['Check ', 'the work', 'every sum', ' now'],
  );
});
