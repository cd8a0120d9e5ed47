import { choicesIn } from '@/lib/answers/choices';
import type { Move } from '@/lib/core';
import { CandidateFinder } from './candidates';
import { withHindsight } from './hindsight';
import { ABOUT_CHOICES, moveOf, type Situation } from './moves';
import { SentenceOutline, type SentencePlacing } from './outline';
import { sentenceLength } from './split';
import { termsOf, sentenceWording, type SentenceWording } from './wording';

/** What we make of a sentence. Sentences are counted from 0, the earlier ones included. */
export interface SentenceReading extends SentencePlacing {
  move: Move;
  /** The answer that it puts forward. */
  candidate?: string;
}

export interface ReadSentence extends SentenceReading {
  /** Offsets into the text that was read. */
  start: number;
  end: number;
  /** Its candidate is not called the answer, and may prove to be a step towards it. */
  implied?: boolean;
}

export interface ReadOptions {
  /** The question, without its answer key. */
  problem?: string;
  /** The sentences that the text goes on from. They keep the reading that they have. */
  earlier?: (SentenceReading & { text: string })[];
}

/** Reads thinking as it arrives. A sentence that it has given out is never read differently. */
export class ThinkingReader {
  private rest = '';
  private offset = 0;
  private retryAt = 0;
  private lineBreaks = 0;
  private hasChoices: boolean;
  private readonly knowsProblem: boolean;
  private previous: Situation['previous'];
  private readonly given: Set<string>;
  private readonly outline = new SentenceOutline();
  private readonly finder: CandidateFinder;

  constructor({ problem = '', earlier = [] }: ReadOptions = {}) {
    const choices = choicesIn(problem);
    this.finder = new CandidateFinder(choices);
    this.hasChoices = choices.length > 0;
    this.given = new Set(termsOf(problem.toLowerCase()));
    // A trace that came without its problem has a file's name in its place.
    this.knowsProblem = this.given.size >= 7 || /[?？=]|^(?:find|compute|solve)\b/i.test(problem);
    this.finder.learn(sentenceWording(problem.replace(/\[asy\][^]*/, '')).lower);
    for (const { text, ...reading } of earlier) {
      if (reading.candidate !== undefined) this.finder.spelled(reading.candidate);
      this.remember(sentenceWording(text), reading);
    }
  }

  /** The text after the last whole sentence. */
  get pending(): string {
    return this.rest;
  }

  /** Gives the sentences that this piece completes. */
  push(piece: string): ReadSentence[] {
    this.rest += piece;
    if (this.rest.length < this.retryAt) return [];
    const sentences = this.take(false);
    // A long unfinished sentence is not scanned again for every token.
    this.retryAt = this.rest.length > 400 ? this.rest.length * 1.1 : 0;
    return sentences;
  }

  /** Gives the remaining sentences, of which the last may be cut off. */
  end(): ReadSentence[] {
    return this.take(true);
  }

  private take(finished: boolean): ReadSentence[] {
    const sentences: ReadSentence[] = [];
    for (;;) {
      const space = this.rest.search(/\S|$/);
      this.lineBreaks += this.rest.slice(0, space).split('\n').length - 1;
      this.skip(space);
      const length = this.rest === '' ? undefined : sentenceLength(this.rest, finished);
      if (length === undefined) return sentences;
      const reading = this.read(sentenceWording(this.rest.slice(0, length)));
      sentences.push({ start: this.offset, end: this.offset + length, ...reading });
      this.lineBreaks = 0;
      this.skip(length);
    }
  }

  private read(wording: SentenceWording): Omit<ReadSentence, 'start' | 'end'> {
    const { outline, previous, given, knowsProblem } = this;
    const { opening, checking, answer } = outline;
    const hasChoices = this.hasChoices || ABOUT_CHOICES.test(wording.lower);
    const situation = {
      opening,
      checking,
      answered: answer !== undefined,
      previous,
      given,
      hasChoices,
      knowsProblem,
    };
    const found = this.finder.find(wording, answer);
    // What the problem states is no answer of the model's.
    const quoted =
      found?.implied &&
      (previous?.move ?? 'read') === 'read' &&
      moveOf(wording, situation) === 'read' &&
      termsOf(found.answer).every((it) => given.has(it));
    const candidate = quoted ? undefined : found?.answer;
    const states = candidate === undefined ? undefined : candidate === answer ? 'same' : 'new';
    const move = moveOf(wording, { ...situation, states });
    const reading = {
      move,
      candidate,
      ...outline.place({ wording, move, candidate }, this.lineBreaks > 1),
    };
    this.remember(wording, reading);
    return { ...reading, implied: found?.implied };
  }

  private remember(
    wording: SentenceWording,
    { move, candidate, ...placing }: SentenceReading,
  ): void {
    if (move === 'read' && this.outline.opening) {
      this.finder.learn(wording.lower);
      for (const term of termsOf(wording.lower)) this.given.add(term);
    }
    this.hasChoices ||= ABOUT_CHOICES.test(wording.lower);
    this.outline.add({ wording, move, candidate }, placing);
    this.previous = { move, introduces: /[:：]$/.test(wording.lower) };
  }

  private skip(length: number): void {
    this.rest = this.rest.slice(length);
    this.offset += length;
  }
}

export interface WholeOptions extends ReadOptions {
  /** When false, the last sentence is left out until it is known to be whole. */
  finished?: boolean;
  /** The model's response, whose answer helps to find where the thinking reached it. */
  response?: string;
}

/** Reads a text at once. Its candidates, and nothing else, gain from seeing what comes after them. */
export function readThinking(text: string, options: WholeOptions = {}): ReadSentence[] {
  const { finished = true, problem, response } = options;
  const reader = new ThinkingReader(options);
  const sentences = reader.push(text).concat(finished ? reader.end() : []);
  return withHindsight(text, sentences, problem, response);
}
