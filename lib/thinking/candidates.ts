import { letterAt } from '@/lib/answers';
import { askedIn, asSymbol, placesIn, type Asked } from './asked';
import { CONCLUDING, GUESSING, INTENT } from './cues';
import { answerIn, statedAnswerIn } from './stated-answer';
import { valueKey, valueIn, type Value } from './values';
import { shareIn, termsOf, sentenceWording, type SentenceWording } from './wording';

export interface CandidateAnswer {
  answer: string;
  /** It is not called the answer, but is a value for what the question asks. */
  implied: boolean;
}

const MOST_WORDINGS = 4;
const NOT_CLAIMED =
  /\b(?:between|than|at (?:least|most)|earlier|thought|previously|suppose|let|try|when|plug\w*|substitut\w*|for example|each|per|every|not|\w+n't)\b|如果|假设|之前|每|不是|代入/;
/** Words that a conclusion may add to the question's own. */
const NEUTRAL = termsOf(
  'total number final correct required desired result answer overall entire whole exactly think confident according get got equal say',
);

/** Finds what a sentence puts forward as the answer. It is never told the key. */
export class CandidateFinder {
  /** The question as the problem words it, and as the thinking restates it. */
  private readonly asked: Asked[] = [];
  private readonly spellings = new Map<string, string>();
  private places?: number;
  private labelled = false;

  /** The problem's choices, by letter. An answer that is one of them goes by its letter. */
  constructor(choices: string[]) {
    choices.forEach((choice, at) =>
      this.spellings.set(valueKey(sentenceWording(choice).plain), letterAt(at)),
    );
    choices.forEach((_, at) => this.spellings.set(valueKey(letterAt(at)), letterAt(at)));
  }

  learn(lower: string): void {
    const asked = askedIn(lower);
    if (asked && this.asked.length < MOST_WORDINGS) this.asked.push(asked);
    this.places ??= placesIn(lower);
  }

  find(wording: SentenceWording, standing?: string): CandidateAnswer | undefined {
    const { plain, lower, isCode, isQuestion } = wording;
    const underLabel = this.labelled;
    this.labelled =
      /^\W*(?:final answer|answer|最终答案|答案)\W*$|(?:answer is|答案[是为])[:：]$/.test(lower);
    if (isCode || (isQuestion && !/, right\?$/.test(lower))) return undefined;
    const stated = statedAnswerIn(wording) ?? (underLabel ? answerIn(plain) : undefined);
    const answer = stated ?? this.impliedBy(wording, standing);
    return answer === undefined
      ? undefined
      : { answer: this.spelled(answer), implied: stated === undefined };
  }

  /** An answer keeps its first spelling, so that a change of text is a change of mind. */
  spelled(answer: string): string {
    const key = valueKey(answer);
    // Asked how many bits, the answer is 19 and not 19 bits.
    const [, figure, unit = ''] = /^(.*\d) ?(\p{L}+)$/u.exec(answer) ?? [];
    const isCounted = this.asked.some(({ counted }) => counted.includes(termsOf(unit)[0] ?? unit));
    if (!this.spellings.has(key)) this.spellings.set(key, isCounted ? figure : answer);
    return this.spellings.get(key)!;
  }

  private impliedBy(
    { plain, lower, body }: SentenceWording,
    standing?: string,
  ): string | undefined {
    // "But wait, that gave 20" raises an objection, and claims nothing.
    if (INTENT.test(body) || GUESSING.test(body) || /^(?:wait, but|but wait)/.test(lower))
      return undefined;
    const value = valueIn(plain);
    const concludes =
      CONCLUDING.test(lower) ||
      (/^(?:then|the|that's)\b/.test(lower) && /[=≈]|would be|must be/.test(value?.before ?? ''));
    const [, chosen, said = ''] =
      /^(-?\d[\d./]*) ?(?:is (?:the )?(\w+)|(?=(.{2})。))/.exec(body)?.filter(Boolean) ?? [];
    if (concludes && this.asked.some(({ comparative }) => comparative?.test(said))) return chosen;

    if (!value) return concludes ? this.nameIn(plain) : undefined;
    if (isReducible(value.text)) return undefined;
    const decimals = /\.(\d+)/.exec(value.text)?.[1].length ?? 0;
    if (this.places !== undefined && decimals > this.places) return undefined;
    const isRounded = this.places === decimals && /\bround|nearest|四舍五入|保留/.test(lower);
    // "So it is 381" may replace an answer of about that size.
    const ratio = Number(valueKey(value.text)) / Number(valueKey(standing ?? ''));
    const replaces =
      ratio > 0.5 && ratio < 2 && /^it(?:'s| is| (?:should|must) be) (?:actually )?\S+$/.test(body);
    const isResult = /^(?:答[:：]|(?:所以|因此)，?(?:最终|最后)的?结果)/.test(lower);
    return isRounded ||
      replaces ||
      isResult ||
      this.asked.some((asked) => answers(asked, value, concludes))
      ? value.text
      : undefined;
  }

  /** "So the capital is Canberra." */
  private nameIn(plain: string): string | undefined {
    const [, subject, name] =
      /^(.*) (?:is|was|must be) ((?:[A-Z][\p{L}'-]+ ?){1,4})\.$/u.exec(plain) ?? [];
    const terms = termsOf(subject?.toLowerCase() ?? '');
    const fits = ({ head, terms: own }: Asked): boolean =>
      terms.includes(head!) && shareIn(terms, new Set([...own, ...NEUTRAL])) === 1;
    return this.asked.some(fits) ? name : undefined;
  }
}

function isReducible(value: string): boolean {
  const [, top, bottom] = /^-?(\d{1,9})\/(\d{1,9})$/.exec(value)?.map(Number) ?? [];
  const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);
  return divisor(top, bottom) > 1;
}

function answers(
  { terms, head, counted, symbol }: Asked,
  value: Value,
  concludes: boolean,
): boolean {
  const before = value.before.toLowerCase();
  const clause = before
    .split(/, (?:so|then|and|but|thus|which means) |，(?:所以|因此|那么)|; /)
    .at(-1)!;
  const [subject] = clause.split(/[=≈]| (?:is|are|would be|equals)\b/);
  if (
    NOT_CLAIMED.test(subject) ||
    /\bif\b/.test(clause) ||
    /\b(?:not|between|than)\b[^=]*$/.test(clause)
  )
    return false;
  if (symbol) {
    const named = subject.replace(
      /^.*(?:\b(?:so|thus|therefore|hence|then|get|gives|of|that)\b|[,:，：⇒→]|\p{sc=Han}(?=.*[a-z]))|的值.*|[\s是为]/gu,
      '',
    );
    return (
      asSymbol(named) === symbol &&
      !/ (?:gives|yields|has|makes) /.test(clause.slice(subject.length)) &&
      !/\bif\b/.test(before) &&
      value.after.length < 16
    );
  }
  const after = value.after.toLowerCase();
  // A rate is not a total, unless the question asks for one.
  const isRate =
    /\b(?:per|each)\b/.test(after) && !terms.some((term) => /^(?:per|each|every)$/.test(term));
  if (!concludes || isRate || /^[^,]*, (?:then|so|and)\b/.test(after)) return false;
  const said = termsOf(`${subject} ${after}`);
  const words = said.filter((term) => !/^\d/.test(term));
  const isOwn = shareIn(words, new Set([...terms, ...NEUTRAL]));
  const covers = shareIn(terms, new Set(said));
  const counts = counted.some(
    (unit) =>
      termsOf(after).slice(0, 3).includes(unit) ||
      after.trim().startsWith(unit) ||
      (/number of/.test(subject) && words.includes(unit)),
  );
  const names = head !== undefined && termsOf(subject).includes(head);
  if (counts || names) return isOwn === 1 || covers >= 0.6 || (covers >= 0.4 && isOwn >= 0.6);
  return terms.filter((term) => /^\D{2}/.test(term)).length >= 2 && covers >= 0.75;
}
