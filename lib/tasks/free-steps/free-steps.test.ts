import { describe, expect, it } from 'vitest';
import { freeSteps, judgeAgainst } from '.';

describe('steps in free text', () => {
  const problem = freeSteps({ title: '', statement: '', language: 'en', judge: judgeAgainst('6') });
  const after = (step) => problem.advance(problem.start, step);

  it.each(['Answer: 6', '**Final Answer:** six', 'The answer is 6.', '答案：六个'])(
    'ends the line at %s',
    (step) => {
      expect(problem.standing(after(step).state)).toMatchObject({ is: 'final', right: true });
    },
  );

  it.each([
    ['**6**', '6'],
    ['6.', '6'],
    ['$\\boxed{6.5}$', '6.5'],
    ['\\[\n\\boxed{6}\n\\]', '6'],
    ['$6', '$6'],
    ['It is 6.', 'It is 6.'],
  ])('gives the answer %j as %j', (answer, plain) => {
    expect(problem.check(answer).answer).toBe(plain);
  });

  it.each([
    ['The 3 boxes of 14 hold 42 pens.', true],
    ['3盒一共有42支笔', true],
    ['The 3 boxes hold 41 pens.', false],
    ['The 3 boxes hold 42 or 14 pens.', false],
    ['Of 42 pens, the 3 boxes hold 28.', false],
    ['14 and 42', false],
  ])('looks past the question’s own figures in %j', (answer, right) => {
    const statement = 'Tom has 3 boxes of 14 pens. How many pens?';
    const pens = freeSteps({ title: '', statement, language: 'en', judge: judgeAgainst('42') });
    expect([pens.check(answer).right === true, pens.sameAnswer(answer, '42')]).toEqual([
      right,
      right,
    ]);
  });

  it.each([
    ['Sure! Happy to help!', false],
    ["Let's work through this step by step.", false],
    ["Let me know if you'd like me to continue!", false],
    ['如果你还有问题，请告诉我。', false],
    ['Let me add 3 and 3.', true],
    ['如果你买 3 盒，就有 42 支。', true],
    ['Certainly more than 5.', true],
  ])('tells whether %j is a step or small talk', (line, isStep) => {
    expect(problem.isStep(line)).toBe(isStep);
  });

  it('finds wrong arithmetic, and keeps the claim for a search without checks', () => {
    expect(after('Eggs in all: 12 × 3 = 35')).toMatchObject({
      legal: false,
      why: { en: '12 × 3 is 36, not 35.' },
      claimed: { steps: ['Eggs in all: 12 × 3 = 35'] },
    });
  });

  it.each([
    '10 / 3 = 3.33',
    'x + 2 * 3 = 10',
    'Half of 6 + 1 = 4',
    '7 / 2 = 3 remainder 1',
    '10:30 + 45 = 11:15',
    '600 + 600 = 1,200',
    '2 + 4 = 3 + 3',
    '1 / 4 = 25%',
  ])('leaves %s alone', (step) => {
    expect(after(step).legal).toBe(true);
  });

  it('says that an answer is wrong without giving the right one away', () => {
    expect(problem.check('7')).toMatchObject({ right: false });
    expect(JSON.stringify(problem.check('7').why)).not.toContain('6');
  });
});
