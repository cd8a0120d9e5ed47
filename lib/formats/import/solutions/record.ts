import {
  counted,
  LIMITS,
  say,
  type BodyOf,
  type Draft,
  type Phrase,
  type RunLog,
} from '@/lib/core';
import { UNKNOWN } from '@/lib/formats/unknown';
import { checkThoughts } from '../each-run';
import { factsFrom, ImportedLog, type Fact } from '../imported-log';
import type { ScoreScale } from '../scale';
import { checkerFor, marksAnswer, type CheckedProblem } from './check-answers';
import { endingOf } from './choose';
import type { ImportedSample, SolvedProblem, ImportedStep } from './solved-problem';

export interface FileOrigin {
  format: string;
  notes: Phrase[];
  scale: ScoreScale;
}

/** No thought has a state: that would hold every earlier step, and grow with their square. */
export function recordProblem(
  problem: SolvedProblem,
  { format, notes, scale }: FileOrigin,
): RunLog {
  const { samples, label, model = UNKNOWN } = problem;
  checkSize(samples);
  const checker = checkerFor(problem);
  const isScored = samples.some(({ scores }) => scores);
  const several = isScored ? 'best-of-n' : 'self-consistency';
  const log = new ImportedLog({
    spec: {
      task: 'question',
      input: checker.input,
      strategy: samples.length > 1 ? several : 'cot',
      options: samples.length > 1 ? { samples: samples.length } : {},
      model,
    },
    root: { text: checker.statement, facts: rootFacts(checker, problem.facts) },
    source: { format, label, notes },
  });

  log.step('sample', openingOf(samples), 0);
  const shared = new Map<string, number>();
  const judged = new Map<number, number>();
  const marking = samples.filter(({ steps }) => steps.some(({ text }) => marksAnswer(text)));
  const marked = marking.length > 1 && marking.length * 2 >= samples.length;
  const ends = samples.map((sample, index) => {
    const ending = lastStepOf(sample, index, checker, scale, marked);
    const path = grow(log, sample.steps, ending, shared, checker);
    const { scores = [], steps } = sample;
    // One score for a whole sample is shown where it ends, but is not held against a step's label.
    const isOverall = scores.length === 1 && !steps.some(({ correct }) => correct !== undefined);
    const scored = scores.length === steps.length ? path : isOverall ? path.slice(-1) : [];
    scored.forEach((node, i) => {
      if (scores[i] !== null && !judged.has(node)) judged.set(node, scores[i]);
    });
    return log.tree.thoughts[path[path.length - 1]];
  });

  const scores: BodyOf<'score'>['scores'] = Array.from(judged, ([node, raw]) => ({
    node,
    judgement: scale.judge(raw),
  }));
  if (scores.length > 0) {
    log.step('score', say('These are the scores in the file.', '这些是文件中记录的分数。'), 0);
    log.add({ type: 'score', scores });
  }
  log.end(endingOf(ends, checker.statement));
  return log.finish();
}

/** Counts the thoughts before any is written. Samples share the steps that they begin with. */
function checkSize(samples: ImportedSample[]): void {
  if (samples.reduce((sum, { steps }) => sum + steps.length, 1) <= LIMITS.thoughts) return;
  const ids = new Map<string, number>();
  samples.forEach(({ steps }, index) => {
    let parent = 0;
    for (const { text } of steps.slice(0, -1)) {
      const key = `${parent} ${text}`;
      parent = ids.get(key) ?? ids.size + 1;
      ids.set(key, parent);
    }
    checkThoughts(1 + ids.size + index + 1);
  });
}

export function rootFacts({ expected }: CheckedProblem, facts: Fact[] = []): Fact[] | undefined {
  const key = expected ? [{ label: say('Expected answer', '预期答案'), value: expected }] : [];
  return key.length + facts.length > 0 ? [...key, ...facts] : undefined;
}

function openingOf(samples: ImportedSample[]): Phrase {
  const [{ steps }, total] = [samples[0], samples.length];
  return total > 1
    ? say(
        `The file has ${total} samples. Those that begin alike share a branch.`,
        `文件中有 ${total} 个样本，开头相同的共用一条分支。`,
      )
    : say(
        `The file has one solution, of ${counted(steps.length, 'step')}.`,
        `文件中有一份解答，共 ${steps.length} 步。`,
      );
}

/** Follows the steps that earlier samples share, adds the rest, and gives the ids of all. */
function grow(
  log: ImportedLog,
  steps: ImportedStep[],
  ending: Partial<Draft>,
  shared: Map<string, number>,
  checker: CheckedProblem,
): number[] {
  const path: number[] = [];
  const drafts: Draft[] = [];
  steps.forEach((step, i) => {
    const parent = path.at(-1) ?? 0;
    const isLast = i === steps.length - 1;
    const key = `${parent} ${step.correct} ${step.text}`;
    const known = isLast ? undefined : shared.get(key);
    if (known !== undefined) return void path.push(known);
    const { steps: others = [], before = 0 } = step.rivals ?? {};
    const family = others.map((rival) => rivalDraft(rival, checker));
    const own = draftOf(step);
    const facts = [...(own.facts ?? []), ...(ending.facts ?? [])];
    family.splice(
      before,
      0,
      isLast ? { ...own, ...ending, facts: facts.length > 0 ? facts : undefined } : own,
    );
    path.push(log.nextId + drafts.length + before);
    if (!isLast) shared.set(key, path[i]);
    for (const draft of family) drafts.push({ ...draft, parents: [parent] });
  });
  log.expand(drafts[0].parents![0], drafts);
  return path;
}

function draftOf({ text, correct, facts }: ImportedStep): Draft {
  return { kind: 'step', text, facts, recorded: correct === undefined ? undefined : { correct } };
}

function rivalDraft(step: ImportedStep, checker: CheckedProblem): Draft {
  const draft = draftOf(step);
  return step.answers ? { ...draft, kind: 'answer', ...checker.check(step.text) } : draft;
}

function lastStepOf(
  sample: ImportedSample,
  index: number,
  checker: CheckedProblem,
  scale: ScoreScale,
  marked: boolean,
): Partial<Draft> {
  const { steps, id, row, answer, correct } = sample;
  const whole = answer ?? steps.map(({ text }) => text).join('\n\n');
  const ending =
    answer === null ? {} : checker.check(whole, correct, marked && answer === undefined);
  const scores = sample.scores?.map((raw) => (raw === null ? null : scale.judge(raw).score));
  const isFlawed = steps.some((step) => step.correct === false);
  const sound = isFlawed ? false : steps.every((step) => step.correct) || undefined;
  const recorded = {
    label: say('Scores in the file', '文件中的分数'),
    value: sample.scores?.map((it) => it ?? '–').join(', ') ?? '',
  };
  return {
    kind: ending.final?.answer ? 'answer' : 'step',
    ...ending,
    solution: { index, scores, sound, id },
    facts: [...(factsFrom({ id }) ?? []), ...(scores ? [recorded] : []), ...(sample.facts ?? [])],
    meta: row === undefined ? ending.meta : { ...ending.meta, row },
  };
}
