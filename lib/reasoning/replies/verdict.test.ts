import { expect, test } from 'vitest';
import { readVerdict } from './verdict';

test.each([
  ['sure', 'sure'],
  ['Sure!', 'sure'],
  ['4 * 6 = 24\nSURE', 'sure'],
  ['At first it looked impossible.\nVerdict:\u200b **SURE**.', 'sure'],
  ['**Verdict:**\n\n*sure*', 'sure'],
  ['It seemed impossible, but now I am sure.', 'sure'],
  ['Verdict (sure/likely/impossible): likely', 'likely'],
  ['Verdict: likely, though I am not sure.', 'likely'],
  ['Likely: the numbers are in range.\n5 + 7 = 12', 'likely'],
  ['```json\n{"reason": "not impossible", "verdict": "Likely"}\n```', 'likely'],
  ['\\boxed{\\text{likely}}', 'likely'],
  ['It is not impossible.', 'likely'],
  ['This is not promising', 'impossible'],
  ["I don't think it is possible.", 'impossible'],
  ['Unlikely.', 'impossible'],
  ['Sure! Let me check.\n1 + 1 = 2\nimpossible\nLet me know if you need more.', 'impossible'],
  ['It is impossible to reach 24 with any of the possible operations.', 'impossible'],
  ['It is impossible, I am sure.', 'impossible'],
  ['Therefore 24 cannot be reached.', 'impossible'],
  ['<think>sure</think>impossible', 'impossible'],
  ['It seems possible at first, but [[No]]', 'impossible'],
  ['<verdict>likely</verdict>\nThe other way is impossible.', 'likely'],
  ['Verdict: no', 'impossible'],
  ['不太有希望', 'impossible'],
  ['结论：不可能', 'impossible'],
  ['可能性不大', 'impossible'],
  ['肯定不行', 'impossible'],
  ['结论：确定', 'sure'],
  ['很有希望。', 'likely'],
  ['ｓｕｒｅ', 'sure'],
])('%j is read as %s', (reply, verdict) => {
  expect(readVerdict(reply)?.verdict).toBe(verdict);
});

test.each([
  '',
  'I am unsure.',
  'I am not sure.',
  'Hard to tell from here.',
  'I am not sure whether it is possible.',
  'It looked impossible at first.\nI need to try more.',
  'Sure, here is my analysis of the numbers.',
  'We must ensure that we measure, and make sure.',
  'Answer with sure, likely or impossible.',
  'sure\nVerdict: unsure',
  '<think>sure',
  '不确定',
  '不一定',
])('%j is unreadable', (reply) => {
  expect(readVerdict(reply)).toBeUndefined();
});

test('the span marks the word that was read', () => {
  const reply = '<think>hm</think>\n**Verdict:** SURE.';
  expect(reply.slice(...readVerdict(reply).span)).toBe('SURE');
});
