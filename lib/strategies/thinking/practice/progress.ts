import type { Json, Knowledge, Problem } from '@/lib/core';
import { labelled } from '@/lib/strategies/lines/answers';
import { stateAfter } from '@/lib/strategies/lines/practice';
import { readOtherWords, stepIn } from './other-words';
import { bare, flat, readRemark, sentencesIn, type Remark } from './remarks';

export interface Taken {
  text: string;
  from: Json;
  to: Json;
  /** It is the answer itself, where the task takes that as a step. */
  answers?: boolean;
}

/** Where a text has got to. It is read from the text alone, so the simulator can go on from any. */
export interface ThinkingProgress {
  phase: 'start' | 'read' | 'working' | 'stuck' | 'answered' | 'checking' | 'done';
  line: Taken[];
  answer?: string;
  /** The answer that it had before it started again. */
  earlier?: string;
  /** How many steps of the line the check under way has passed. */
  checked: number;
  doubts: number;
  deadEnds: number;
  /** The keys of the states that it has turned away from. */
  avoid: string[];
  /** Something could not be understood, and that has yet to be said. */
  puzzled: boolean;
}

export interface ThinkingSubject {
  problem: Problem;
  knowledge: Knowledge;
}

export function progressOf(text: string, subject: ThinkingSubject): ThinkingProgress {
  const progress: ThinkingProgress = {
    ...{ phase: 'start', line: [], avoid: [], puzzled: false },
    ...{ checked: 0, doubts: 0, deadEnds: 0 },
  };
  readOn(progress, text, subject);
  return progress;
}

export function stateReached({ line }: ThinkingProgress, problem: Problem): Json {
  return line.at(-1)?.to ?? problem.start;
}

export function readOn(progress: ThinkingProgress, text: string, subject: ThinkingSubject): void {
  for (const sentence of sentencesIn(text)) readSentence(progress, sentence, subject);
}

function readSentence(
  progress: ThinkingProgress,
  sentence: string,
  subject: ThinkingSubject,
): void {
  const { problem } = subject;
  const own = readRemark(sentence);
  if (own) return follow(progress, own.remark, own.about, problem);
  if (progress.phase === 'read' && problem.title.includes(sentence)) return;

  const other = readOtherWords(sentence);
  if (other?.remark === 'conclude') return follow(progress, other.remark, other.about, problem);
  const line = progress.line.filter(({ answers }) => !answers);
  const from = line.at(-1)?.to ?? problem.start;
  const text = stepIn(bare(sentence), from, subject);
  if (text !== undefined) {
    progress.line = [...line, { text, from, to: stateAfter(problem, from, [text]) }];
    Object.assign(progress, { phase: 'working', answer: undefined });
    return;
  }
  if (other) follow(progress, other.remark, other.about, problem);
  progress.puzzled ||= !other?.whole;
}

function follow(progress: ThinkingProgress, remark: Remark, about: string, problem: Problem): void {
  const { line, answer } = progress;
  const set = (changes: Partial<ThinkingProgress>): void => void Object.assign(progress, changes);
  const backTo = (length: number, avoid: string[]): void =>
    set({ phase: 'working', line: line.slice(0, length), answer: undefined, avoid });
  const keyOf = (index: number): string[] => (line[index] ? [problem.key(line[index].to)] : []);
  const named = line.findIndex(({ text }, at) => at >= progress.checked && flat(text) === about);
  const index = named >= 0 ? named : progress.checked;

  switch (remark) {
    case 'restate':
    case 'open':
      return set({ phase: 'read' });
    case 'plan':
      return set({ phase: 'working' });
    case 'conclude':
    case 'confirm':
      return set({ phase: 'answered', answer: about, line: answered(line, about, problem) });
    case 'complete':
      return set({ phase: 'answered' });
    case 'doubt':
    case 'clash':
      return set({
        phase: 'checking',
        checked: 0,
        doubts: progress.doubts + 1,
        earlier: undefined,
      });
    case 'pass':
      return set({ phase: 'checking', checked: index + 1 });
    case 'sound':
      return set({ phase: 'working' });
    case 'slip':
      return backTo(index, []);
    case 'misread':
      return backTo(index, keyOf(index));
    case 'stuck':
      return set({ phase: 'stuck', deadEnds: progress.deadEnds + 1 });
    case 'back':
      return backTo(Math.max(0, line.length - 2), [...progress.avoid, ...keyOf(line.length - 2)]);
    case 'restart':
      set({ earlier: answer, doubts: progress.doubts + Number(answer !== undefined) });
      return backTo(0, progress.phase === 'stuck' ? [...progress.avoid, ...keyOf(0)] : []);
    case 'finish':
      return set({ phase: 'done' });
    case 'puzzled':
      return set({ puzzled: false });
  }
}

function answered(line: Taken[], answer: string, problem: Problem): Taken[] {
  if (!problem.freeText) return line;
  const steps = line.filter(({ answers }) => !answers);
  const from = steps.at(-1)?.to ?? problem.start;
  const to = stateAfter(problem, from, [labelled(answer, 'en')]);
  return [...steps, { text: answer, from, to, answers: true }];
}
