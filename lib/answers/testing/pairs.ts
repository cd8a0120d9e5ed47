import { describe, expect, it } from 'vitest';
import { checkAnswer, type AnswerSetting } from '..';

/** An expected answer, and given answers by the verdict that each should get. */
export type Case = [
  expected: string | string[],
  verdicts: Partial<Record<'same' | 'different' | 'unknown', string[]>>,
  setting?: AnswerSetting,
];

export function describeCases(kind: string, cases: Case[]): void {
  describe(kind, () => {
    it.each(cases)('against %j, each answer gets its verdict', (expected, verdicts, setting) => {
      const rows = Object.entries(verdicts).flatMap(([verdict, answers]) =>
        answers.map((given) => ({ verdict, given, check: checkAnswer(given, expected, setting) })),
      );
      const missed = rows.filter(({ verdict, check }) => check.verdict !== verdict);
      const told = missed.map((it) => `${it.given} is ${it.check.verdict}: ${it.check.how.en}`);
      expect(told).toEqual([]);
    });
  });
}
