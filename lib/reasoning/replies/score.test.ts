import { expect, test } from 'vitest';
import { readScore } from './score';

test.each(['Score: 0', 'score: 1', 'Score: 7.5', 'SCORE: 100', 'Score: 101', 'Score: 007'])(
  'reads %j alone as it does among other lines',
  (reply) => expect(readScore(reply, 100)).toEqual(readScore(`${reply}\nThanks.`, 100)),
);

test.each([
  ['With 3 crossings to go, I give it 8/10.', 100, 0.8],
  ['With 3 crossings to go, I give it 8/10.', 10, 0.8],
  ['分数: 75', 100, 0.75],
  ['分数：７，理由：还剩3步', 10, 0.7],
  ['还剩3步，我给85分。', 100, 0.85],
  ['评分（0-100）：60', 100, 0.6],
  ['<think>perhaps {"score":2}</think> Result: {"score":9}', 10, 0.9],
  ['perhaps {"score":2}</think> Result: {"score":9}', 10, 0.9],
  ['```json\n{"reason": "8/10 of } it", "Score": "70",}\n```', 100, 0.7],
  ["{'score': 40}", 100, 0.4],
  ['{"score": 40, "reason": "cut of', 100, 0.4],
  ['6', 10, 0.6],
  ['0', 10, 0],
  ['**85**\nThe numbers 4 and 6 make 24.', 100, 0.85],
  ['85 - the numbers fit well', 100, 0.85],
  ['80. The numbers fit well.', 100, 0.8],
  ['**Score:**\n72', 100, 0.72],
  ['Score: 7,5', 10, 0.75],
  ['Score: 90\nReason: 8/10 is left, and 4 * 6 = 24', 100, 0.9],
  ['Score: 20. On reflection, my final score is 60.', 100, 0.6],
  ['On a scale of 1 to 10, I would rate this a 7.', 10, 0.7],
  ['Score (0-100): 35', 100, 0.35],
  ['Score: 70-80', 100, 0.7],
  ['It is worth 4 out of 5.', 100, 0.8],
  ['About a 60% chance.', 10, 0.6],
  ['\\boxed{55}', 100, 0.55],
  ['Rating: [[6]]', 10, 0.6],
  ['Two of the 3 steps hold. [[7]]', 10, 0.7],
  ['The total score of the game is 2, so [[7.5]] it is.', 10, 0.75],
  ['You asked for [[rating]], as in [[5]]. Mine is [[8/10]], see [[notes]].', 100, 0.8],
  ['It returns [[3]], which is right.\nScore: 9', 10, 0.9],
  ['[[7]]\nReason for the score: 2 errors', 10, 0.7],
  ['Feedback: it skips 2 checks. [RESULT] 4', 5, 0.8],
  ['Feedback: fine.\n**[RESULT]** (3)', 5, 0.6],
  ['<reason>3 are left</reason>\n<score>7</score>', 10, 0.7],
  ['<think><score>1</score></think>Good. <rating>\n 9\n</rating>', 10, 0.9],
])('%j on a scale of %d is %d', (reply, scale, value) => {
  expect(readScore(reply, scale).value).toBe(value);
});

test.each(['7e40', 'Score: 11', 'Score: -1', '{"score": 1e999}', '12/10', 'Score: 3/0'])(
  '%j is flagged as off the scale, and not clamped',
  (reply) => {
    expect(readScore(reply, 10)).toMatchObject({ value: null, flag: expect.anything() });
  },
);

test.each([
  '',
  'There are 3 steps to go.',
  '4 * 6 = 24',
  '5/10 = 0.5, then 12 / 0.5',
  '1. Try adding.\n2. Try again.',
  '{"score": null}',
  'The matrix [[1, 2], [3, 4]] is singular.',
  'It returns [[1, 2]] there.',
  '<score>unknown</score>',
])('%j holds no score', (reply) => {
  expect(readScore(reply, 100).value).toBeNull();
});

test('the span marks the figure that was read', () => {
  const reply = 'With 8 left, I give it **8/10**.';
  expect(reply.slice(...readScore(reply, 10).span)).toBe('8/10');
});
