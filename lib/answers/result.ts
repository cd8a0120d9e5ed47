import { say, type AnswerCheck, type Phrase } from '@/lib/core';

export type MatchResult = Pick<AnswerCheck, 'verdict' | 'how'>;

/** What is known of the question that two answers reply to. */
export interface AnswerSetting {
  question?: string;
  /** The first is A. Without them, lettered choices are looked for in the question. */
  choices?: string[];
  /** The given text followed a label such as "Answer:", so its answer comes first. */
  labelled?: boolean;
}

/** Compares two tidy answers, or two parts of them. */
export type CompareAnswers = (given: string, expected: string) => MatchResult;

/** One way to read a pair of answers. It gives nothing when the pair is not of its kind. */
export type Reader = (
  given: string,
  expected: string,
  context: AnswerSetting & { compare: CompareAnswers },
) => MatchResult | undefined;

export const same = (en: string, zh: string): MatchResult => ({
  verdict: 'same',
  how: say(en, zh),
});
export const different = (en: string, zh: string): MatchResult => ({
  verdict: 'different',
  how: say(en, zh),
});
export const unknown = (en: string, zh: string): MatchResult => ({
  verdict: 'unknown',
  how: say(en, zh),
});

/** "Compared as dates, they differ." */
export function comparedAs({ en, zh }: Phrase, equal: boolean | undefined): MatchResult {
  if (equal) return same(`Compared as ${en}, they are the same.`, `按${zh}比较，两者相同。`);
  return equal === false
    ? different(`Compared as ${en}, they differ.`, `按${zh}比较，两者不同。`)
    : unknown(`Compared as ${en}, they may or may not agree.`, `按${zh}比较，无法确定是否相同。`);
}

export const isSame = ({ verdict }: MatchResult): boolean => verdict === 'same';

/** Where one match is enough. */
export function bestMatch(results: MatchResult[]): MatchResult {
  return results.find(isSame) ?? results.find((it) => it.verdict === 'unknown') ?? results[0];
}

/** Where every part must match. Undefined when a part cannot be told. */
export function allSame(results: MatchResult[]): boolean | undefined {
  if (results.some(({ verdict }) => verdict === 'different')) return false;
  return results.every(isSame) || undefined;
}

/** A match that rests on leaving something out is no match. */
export function doubted(result: MatchResult, doubt: MatchResult): MatchResult {
  return isSame(result) ? doubt : result;
}

export const SAYS_MORE = unknown(
  'They agree in part, but one says more, which may change its meaning.',
  '两者有一部分相同，但其中一个还有别的内容，含义可能因此不同。',
);
export const SEVERAL = different(
  'It offers several answers where one is expected.',
  '预期只有一个答案，它却给出了多个。',
);
