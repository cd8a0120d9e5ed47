import type { Json, Problem, Rehearsal } from '@/lib/core';
import { finalAnswer, rehearseStep } from '@/lib/reasoning';
import { stateAfter } from '@/lib/strategies/lines/practice';
import { stateReached, type ThinkingProgress, type Taken } from './progress';
import { flat, sentencesIn, type Remark } from './remarks';

export type Next = { remark: Remark; about?: string } | { step: string };

// These rates are chosen to be instructive. They are no measurement of any model.
/** How likely it is to go over an answer again, by the times that it already has. */
const SECOND_THOUGHTS = [0.9, 0.65, 0.45, 0.25];
const STARTS_AGAIN = 0.3;
/** How often a check passes a wrong sum, passes a misreading, and doubts a sound step. */
const CHECK = { missesSlip: 0.15, missesMisreading: 0.45, doubts: 0.02 };
/** Work that is done again has this share of the usual mistakes. */
const CARE = 0.4;
const MOST_DEAD_ENDS = 6;
const LONGEST_RESTATED = 300;

/** Undefined once the thinking is over. */
export function nextSentence(
  stage: Rehearsal,
  problem: Problem,
  progress: ThinkingProgress,
): Next | undefined {
  if (progress.puzzled) return { remark: 'puzzled' };
  switch (progress.phase) {
    case 'start':
      return opening(problem);
    case 'read':
      return { remark: 'plan' };
    case 'working':
      return work(stage, problem, progress);
    case 'stuck':
      return { remark: progress.line.length > 2 && stage.random() < 0.4 ? 'back' : 'restart' };
    case 'answered':
      return reflect(stage, progress);
    case 'checking':
      return check(stage, problem, progress);
    case 'done':
      return undefined;
  }
}

function opening({ title, freeText }: Problem): Next {
  const fits = title.length <= LONGEST_RESTATED && !title.includes('\n');
  const ends = /[.?!。？！]$/.test(title);
  if (!fits || (!freeText && title.includes('.'))) return { remark: 'open' };
  if (!ends && sentencesIn(title).length > 1) return { remark: 'open' };
  return { remark: 'restate', about: title };
}

function work(given: Rehearsal, problem: Problem, progress: ThinkingProgress): Next {
  const { line, avoid, doubts, deadEnds } = progress;
  const state = stateReached(progress, problem);
  const stage = following(doubts > 0 ? careful(given) : given, problem, avoid);
  const standing = problem.standing(state);
  const visited = [problem.start, ...line.map(({ to }) => to)].map((it) => problem.key(it));
  const goesOn = standing.is === 'open' && line.length < problem.maxDepth;
  const step = goesOn ? rehearseStep(stage, problem, state, [...avoid, ...visited]) : undefined;
  const stated = step === undefined ? undefined : finalAnswer(step)?.text;
  if (step !== undefined && stated === undefined) return { step: flat(step) };

  // Only a puzzle's rules show that a line has failed. An answer key is not the solver's to see.
  const failed = !problem.freeText && !problem.checksByKey && standing.is !== 'final';
  if (failed && deadEnds < MOST_DEAD_ENDS) return { remark: 'stuck' };
  const answer = stated ?? stage.knowledge.answer(state, stage.random);
  return flat(answer) === answer ? { remark: 'conclude', about: answer } : { remark: 'complete' };
}

function careful(stage: Rehearsal): Rehearsal {
  return { ...stage, rate: (mistake, usual) => stage.rate(mistake, usual * CARE) };
}

/** After a mistake no step is a good one. It then takes the one that its own figures lead to. */
export function following(stage: Rehearsal, problem: Problem, avoid: string[] = []): Rehearsal {
  const moves = (state: Json): string[] => {
    const all = stage.knowledge.moves(state);
    if (!problem.freeText || stage.oracle(state) !== 'no') return all;
    const isFresh = (move: string): boolean =>
      !avoid.includes(problem.key(stateAfter(problem, state, [move])));
    return [...all.filter(isFresh), ...all].slice(0, 1);
  };
  return { ...stage, knowledge: { ...stage.knowledge, moves } };
}

function reflect(
  { random }: Rehearsal,
  { answer, earlier, doubts, deadEnds }: ThinkingProgress,
): Next {
  if (earlier !== undefined && earlier !== answer) return { remark: 'clash' };
  const tired = answer === undefined || deadEnds >= MOST_DEAD_ENDS;
  if (tired || random() >= (SECOND_THOUGHTS[doubts] ?? 0)) return { remark: 'finish' };
  return { remark: doubts > 0 && random() < STARTS_AGAIN ? 'restart' : 'doubt' };
}

function check(
  stage: Rehearsal,
  problem: Problem,
  { line, checked, answer }: ThinkingProgress,
): Next {
  const errs = (usual: number): boolean => stage.random() < stage.rate('misjudgements', usual);
  for (const taken of line.slice(checked).filter((it) => canBeChecked(it, problem))) {
    const about = flat(taken.text);
    const flaw = flawIn(taken, stage, problem);
    if (flaw === 'slip' && !errs(CHECK.missesSlip)) return { remark: 'slip', about };
    const hasRival = stage.knowledge.moves(taken.from).length > 1;
    const doubted = flaw ? !errs(CHECK.missesMisreading) : hasRival && errs(CHECK.doubts);
    if (doubted && flaw !== 'slip') return { remark: 'misread', about };
    if (!taken.answers) return { remark: 'pass', about };
  }
  return answer === undefined ? { remark: 'sound' } : { remark: 'confirm', about: answer };
}

function canBeChecked({ text, answers }: Taken, { freeText }: Problem): boolean {
  return !freeText || Boolean(answers) || /\d/.test(text);
}

/** A step that only carries an earlier mistake forward has no flaw of its own. */
function flawIn(
  taken: Taken,
  { oracle }: Rehearsal,
  problem: Problem,
): 'slip' | 'misread' | undefined {
  const { text, from, to, answers } = taken;
  if (!answers && !problem.advance(from, text).legal) return 'slip';
  return problem.freeText && oracle(from) !== 'no' && oracle(to) === 'no' ? 'misread' : undefined;
}
