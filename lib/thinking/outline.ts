import type { Move, PassageKind } from '@/lib/core';
import * as cue from './cues';
import { announcesCheck } from './moves';
import { valueIn } from './values';
import type { SentenceWording } from './wording';

export interface SentencePlacing {
  /** The sentence that it builds on, or -1 for the problem. */
  parent: number;
  opens?: PassageKind;
}

/** A sentence, before it is placed. */
export interface Unplaced {
  wording: SentenceWording;
  move: Move;
  candidate?: string;
}

/** How many sentences a passage has before a plan, a new paragraph or its mere length ends it. */
const ENOUGH = { plan: 4, paragraph: 7, length: 16 };
/** For how many sentences a failure is still the reason for a turn, and a try still the thing tried. */
const LASTS = { trouble: 3, attempt: 12 };
const LONGEST_OPENING = 20;

/** Where each sentence hangs. It looks only backwards, so that a tree can grow as the text arrives. */
export class SentenceOutline {
  private count = 0;
  /** The passage being read: where it hangs from, its length, and what has happened in it. */
  private passage = { from: -1, length: 0, worked: false, concluded: false };
  /** What the passage's latest plan or guess started from. */
  private pivot?: number;
  /** The last sentence of the restated problem, and the last result of the main line. */
  private setup = -1;
  private result = -1;
  /** Where the way now being tried started from, if it was announced as a try. */
  private attempt?: { from: number; at: number };
  /** The last sentence of the way that was left for this one. */
  private left?: number;
  /** Where the present way last failed, or was found wrong. */
  private failure = -Infinity;
  /** A check is under way. The main line waits at `resume`. */
  private check?: { resume: number; settled: boolean };
  /** The last sentence calls for another way, and names none. */
  private announced = false;
  private standing?: { answer: string; at: number; from: number };
  opening = true;

  get checking(): boolean {
    return this.check !== undefined;
  }

  private get troubled(): boolean {
    return this.count - this.failure <= LASTS.trouble;
  }

  get answer(): string | undefined {
    return this.standing?.answer;
  }

  place(sentence: Unplaced, newParagraph: boolean): SentencePlacing {
    const { wording, move } = sentence;
    const { passage, check } = this;
    const last = this.count - 1;
    if (last < 0) return { parent: -1, opens: 'step' };
    const turn = this.turnAt(sentence);
    if (turn) return turn;
    if (check && this.leavesCheck(sentence, newParagraph))
      return { parent: check.resume, opens: 'step' };
    const opens =
      (wording.isHeading && passage.length > 1) ||
      (!check && isTry(sentence) && (passage.worked || !this.attempt)) ||
      (this.setup === last && move !== 'read' && passage.length === this.count && last > 0) ||
      (move === 'plan' && passage.length >= (newParagraph ? 2 : ENOUGH.plan) && passage.worked) ||
      passage.length >= (newParagraph ? ENOUGH.paragraph : ENOUGH.length);
    return opens ? { parent: last, opens: 'step' } : { parent: last };
  }

  /** Takes a sentence in, whoever placed it. */
  add(sentence: Unplaced, { parent, opens }: SentencePlacing): void {
    const { wording, move, candidate } = sentence;
    const { body, lower } = wording;
    const at = this.count++;
    if (opens) this.passage = { from: parent, length: 0, worked: false, concluded: false };
    if (opens === 'check') this.check = { resume: this.check?.resume ?? at - 1, settled: false };
    else if (opens === 'approach' || parent !== at - 1) this.check = undefined;
    if (opens === 'approach') [this.left, this.standing, this.result] = [at - 1, undefined, parent];
    if (opens === 'approach' || (opens && !this.check && isTry(sentence)))
      [this.attempt, this.failure] = [{ from: parent, at }, -Infinity];
    if (opens) this.pivot = undefined;
    if (move === 'plan' || move === 'explore') this.pivot ??= parent;

    const { passage, check } = this;
    passage.length += 1;
    this.announced = cue.WHOLESALE.test(body) && body.length < 60;
    passage.worked ||= move === 'work' || wording.calculates;
    if (this.opening && move === 'read' && !this.attempt) this.setup = at;
    const begins =
      move === 'work'
        ? wording.calculates || at > this.setup + 2
        : move !== 'read' && at > 0 && !cue.ORIENTING.test(body);
    if (begins || isTry(sentence) || candidate !== undefined || at > LONGEST_OPENING)
      this.opening = false;
    if (move === 'work' && !check) this.result = at;

    const isSure =
      !wording.isQuestion &&
      !cue.GUESSING.test(body) &&
      !/\b(?:if|in case|sure|might|maybe|but)\b|如果/.test(body);
    const fails =
      isSure &&
      (cue.GIVING_UP.test(body) ||
        (cue.REJECTING.test(body) && !/\b(?:options?|choices?|[b-e])\b|选项/.test(body)));
    const holds = move === 'check' && !fails && !cue.INTENT.test(body) && cue.CONFIRMING.test(body);
    passage.concluded =
      holds || (cue.CONCLUDING.test(lower) && valueIn(wording.plain) !== undefined);
    if (fails || holds) this.failure = fails ? at : -Infinity;
    if (check && (holds || (candidate !== undefined && candidate === this.answer)))
      check.settled = true;
    else if (check && wording.calculates) check.settled = false;
    // A check that finds a fault, or another answer, becomes the main line.
    if (fails && cue.REJECTING.test(body)) this.check = undefined;
    if (candidate === undefined) return;
    if (!fails) this.failure = -Infinity;
    if (candidate === this.answer) return;
    [this.standing, this.result, this.check] = [
      { answer: candidate, at, from: passage.from },
      at,
      undefined,
    ];
  }

  /** The start of a check or of another approach. */
  private turnAt(sentence: Unplaced): SentencePlacing | undefined {
    const { wording } = sentence;
    const { passage, check, standing, opening } = this;
    if (sentence.move === 'read') return undefined;
    if (this.left !== undefined && cue.RETURNING.test(wording.body))
      return { parent: this.left, opens: 'approach' };
    const verifies = announcesCheck(wording, { opening, answered: standing !== undefined });
    const troubled = this.troubled || cue.GIVING_UP.test(wording.body);
    const differs =
      cue.ALTERNATIVE.test(wording.body) || (this.troubled && !check && isTry(sentence));
    const doubts =
      standing !== undefined &&
      cue.HESITATING.test(wording.lower) &&
      sentence.move !== 'work' &&
      !cue.CONFIRMING.test(wording.body) &&
      (!check || check.settled);
    if (!verifies && !differs && !doubts) return undefined;
    // "Let me check. I will use another method." is one opening.
    if (check && !passage.worked && !check.settled && passage.length < 3) return undefined;
    const confirms =
      check || standing || (passage.concluded && this.attempt?.from !== passage.from);
    if (differs && !verifies && (troubled ? !check : !confirms))
      return this.newApproach(wording, troubled);
    const isLocal = check && !check.settled && !differs;
    if (isLocal && passage.length < ENOUGH.plan) return undefined;
    const checked =
      standing && (check || this.result <= standing.at + 2) ? standing.at : this.result;
    return { parent: isLocal || checked < 0 ? this.count - 1 : checked, opens: 'check' };
  }

  /** A wrong prune hides work that counts, so it goes back no further than the words give cause to. */
  private newApproach({ body }: SentenceWording, troubled: boolean): SentencePlacing | undefined {
    const { passage, attempt, setup, pivot, count } = this;
    const isWhole = cue.WHOLESALE.test(body);
    // "Let me try another way. I could factor it instead." is one opening.
    if (this.left === count - 2 && this.announced) return undefined;
    const isRecent = attempt && count - attempt.at <= LASTS.attempt;
    const ifTroubled = isRecent
      ? attempt.from
      : (this.standing?.from ?? (isWhole ? (attempt?.from ?? setup) : passage.from));
    const otherwise =
      isRecent && (isWhole || attempt.from === passage.from)
        ? attempt.from
        : (pivot ?? (isWhole ? passage.from : count - 1));
    return { parent: Math.max(troubled ? ifTroubled : otherwise, setup), opens: 'approach' };
  }

  private leavesCheck({ wording, move, candidate }: Unplaced, newParagraph: boolean): boolean {
    const { settled } = this.check!;
    if (/final answer|\\boxed|最终答案/.test(wording.lower))
      return candidate === undefined || candidate === this.answer;
    if (this.standing) return false;
    const goesOn = /^(?:so,? |okay,? )?(?:now|next|moving on)\b|^(?:接下来|现在|下一步)/.test(
      wording.lower,
    );
    return (
      move !== 'check' &&
      (settled ? newParagraph || goesOn || move === 'plan' : goesOn && newParagraph)
    );
  }
}

function isTry({ wording, move }: Unplaced): boolean {
  return (
    (move === 'plan' || move === 'explore') &&
    cue.TRYING.test(wording.body) &&
    !cue.GOAL.test(wording.body)
  );
}
