import {
  childrenOf,
  combine,
  idsOf,
  isCut,
  joinPhrases,
  scoreOf,
  type Phrase,
  type Thought,
} from '@/lib/core';
import {
  sampleTo,
  scoreOfSample,
  type SampleScoring,
} from '@/lib/strategies/sampling/sample-scores';
import * as words from './answer-sentences';
import type { Cause } from './causes';
import type { LineEnding } from './endings';
import { isExact, lost, type Evidence, type Finding } from './finding';
import { groundsFor } from './grounds';
import { neverTried, outOfBudget, stopped } from './loss-sentences';

/** The last step of each sample, in a run that draws whole solutions. Otherwise there are none. */
export function sampleEnds({ tree, strategy }: Evidence): Thought[] {
  const marked = tree.thoughts.filter(({ solution }) => solution);
  if (marked.length > 0 || !strategy?.samples) return marked;
  return tree.thoughts.filter(({ final, kind }) => final && kind !== 'tally');
}

/** Samples were all written out, so their answers say whose loss it was. */
export function lossAmongSamples(evidence: Evidence): Finding | undefined {
  const { tree, viability } = evidence;
  const outcome = tree.end?.outcome;
  const samples = outcome === 'exhausted' || outcome === 'answered' ? sampleEnds(evidence) : [];
  if (samples.length === 0) return undefined;
  // Labelled chains were gathered to grade judges on. Nobody sampled them to choose among them.
  if (samples.every(({ solution }) => solution?.sound !== undefined)) {
    if (samples.length === 1) return undefined;
    const isScored = samples.some(({ solution }) => solution?.scores);
    if (!isScored) return { is: 'unknown', why: words.NO_SEARCH };
  }
  const right = samples.filter(({ id }) => viability[id] === 'viable');
  const standing = right.filter((it) => !it.dormant && !isCut(it));
  if (standing.length > 0) return lossInChoosing(evidence, standing, samples.length);
  // A solver can say at which step each went wrong, and a person's pruning is found on the way.
  if (right.length > 0 || isExact(evidence)) return undefined;
  const unjudged = samples.filter(({ id, final }) => final?.answer && viability[id] === 'unknown');
  if (unjudged.length > 0) {
    return {
      is: 'unknown',
      why: words.samplesUnjudged(unjudged.length),
      unsettled: idsOf(unjudged),
    };
  }
  const place = { thought: tree.thoughts[0], depth: 1, seq: tree.seq };
  return lost('generator', place, words.noRightSample(samples.length), samples);
}

/** The goal was reached and kept, and the run failed all the same. */
export function lossAtTheGoal(evidence: Evidence, goals: LineEnding[]): Finding {
  const { tree, viability } = evidence;
  const isRight = ({ id, final }: Thought): boolean => !!final && viability[id] === 'viable';
  const written = goals.flatMap(({ thought }) => [...childrenOf(tree, thought), thought]);
  const right = written.filter(isRight);
  const { outcome, by, node } = tree.end ?? {};
  // In a puzzle the rules could have told, so there it is the answer that failed and no judge.
  const choseBlind = !isExact(evidence) || evidence.task?.problem.checksByKey;
  const hasChosen = outcome === 'exhausted' || node !== undefined;
  if (right.length > 0 && choseBlind && hasChosen) return lossInChoosing(evidence, right);
  if (choseBlind && outcome === 'stopped' && by === 'strategy') {
    return { is: 'unchecked', why: words.NO_CHOICE };
  }

  const [{ thought, depth }] = goals;
  const answers = childrenOf(tree, thought).filter(({ final }) => final);
  if (answers.length === 0 && outcome === 'stopped' && by !== 'strategy') {
    return lost('user', placeAtEnd(evidence, thought), stopped(1));
  }
  if (answers.length === 0 && outcome === 'budget') {
    return lost('budget', placeAtEnd(evidence, thought), outOfBudget(thought, 1));
  }
  const passed = [...answers, thought].find(isRight);
  if (passed) return lost('answer', placeAtEnd(evidence, passed), words.passedOver(passed, tree));
  const [wrong] = answers;
  const place = { thought: wrong ?? thought, depth, seq: wrong?.bornAt ?? tree.seq };
  return lost('answer', place, words.wrongAnswer(thought, wrong));
}

function placeAtEnd({ tree }: Evidence, thought: Thought): Parameters<typeof lost>[1] {
  return { thought, depth: thought.depth, seq: tree.seq };
}

/** A right answer was on the table, among so many `samples` if they were that, and was not taken. */
function lossInChoosing(evidence: Evidence, right: Thought[], samples?: number): Finding {
  const { tree, truths } = evidence;
  const score = (end: Thought): number | null =>
    samples === undefined ? scoreOf(end) : sampleScore(evidence, end);
  const best = right.reduce((a, b) => ((score(b) ?? -1) > (score(a) ?? -1) ? b : a));
  const pick = tree.end?.node === undefined ? undefined : tree.thoughts[tree.end.node];
  const grounds = best.final?.right ? [] : groundsFor(truths[best.id].viable);
  const count = samples === undefined ? [] : [words.rightSamples(right.length, samples)];
  const as = (cause: Cause, why: Phrase): Finding =>
    lost(cause, placeAtEnd(evidence, best), joinPhrases(why, ...count, ...grounds), pick && [pick]);

  if (!pick || pick === best) {
    const wasJudged = samples === undefined && score(best) !== null;
    if (best.userScore !== null) return as('user', words.turnedDown(best));
    return wasJudged
      ? as('evaluator', words.turnedDown(best))
      : as('answer', words.passedOver(best, tree));
  }
  const [own, picked] = [score(best), score(pick)];
  const unscored = own === null && picked === null;
  const outscoresPick = (own ?? -1) > (picked ?? -1);
  if (pick.kind === 'tally' && tree.spec.options.pick === 'weighted' && own !== null) {
    return as(tree.edits.length > 0 ? 'user' : 'evaluator', words.passedOver(best, tree));
  }
  if (pick.kind === 'tally' || (samples && (outscoresPick || (unscored && tree.source)))) {
    return as('answer', words.passedOver(best, tree));
  }
  // A search that walks down one line chose it by the steps above, before it came to either answer.
  if (outscoresPick) return as('evaluator', neverTried(best));
  const scored = samples ? [best, pick].flatMap((it) => sampleTo(tree, it)) : [best, pick];
  const isEdited = scored.some(({ userScore }) => userScore !== null);
  const cause = isEdited ? 'user' : own === picked ? 'tie' : 'evaluator';
  return as(cause, words.outscored(best, own, pick, picked));
}

/** As the run itself would have scored it. An import picks by the lowest step. */
function sampleScore({ tree }: Evidence, end: Thought): number | null {
  if (end.solution) return combine(end.solution.scores ?? [], 'min');
  const settings = { scoring: 'steps', combine: 'min', ...tree.spec.options } as SampleScoring;
  return scoreOfSample(sampleTo(tree, end), settings);
}
