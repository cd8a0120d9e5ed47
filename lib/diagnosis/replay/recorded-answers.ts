import type { Json, Problem, Thought, Tree } from '@/lib/core';
import type { Evidence } from '../finding';

/** What was recorded about one state. */
interface Answers {
  /** The legal steps of each reply. */
  replies: string[][];
  scores: number[];
}

/** Recorded answers by state. Illegal steps, and all beneath them, are dropped. */
export type RecordedAnswers = Map<string, Answers>;

/** Equal states of different inputs share their answers only where the task says that they may. */
export function answerPoolKey({ spec }: Tree, problem: Problem, state: Json): string {
  return JSON.stringify([spec.task, problem.family ?? spec.input, problem.key(state)]);
}

/** Adds a run's answers to a recording. */
export function record(
  recording: RecordedAnswers,
  { tree, task, viability }: Omit<Evidence, 'strategy'>,
): void {
  if (!task) return;
  const isLegal = ({ id, state }: Thought): boolean =>
    state !== undefined && viability[id] !== 'illegal' && viability[id] !== 'junk';

  for (const thought of tree.thoughts.filter(isLegal)) {
    const place = answerPoolKey(tree, task.problem, thought.state ?? null);
    const answers = recording.get(place) ?? { replies: [], scores: [] };
    recording.set(place, answers);
    // A log scores a repeated path 0 without asking.
    const score = thought.ruling === 'duplicate' ? null : (thought.judgement?.score ?? null);
    if (score !== null) answers.scores.push(score);
    for (const { born, via } of thought.expansions) {
      if (via !== undefined) continue;
      const children = born.map((id) => tree.thoughts[id]);
      const steps = children.filter((it) => it.parents[0] === thought.id && isLegal(it));
      answers.replies.push(steps.map(({ text }) => text));
    }
  }
}

/** Every step that was recorded from a state, once each. */
export function pooledSteps(recording: RecordedAnswers, place: string): string[] | undefined {
  const replies = recording.get(place)?.replies ?? [];
  return replies.length > 0 ? [...new Set(replies.flat())] : undefined;
}

export function meanScore(recording: RecordedAnswers, place: string): number | undefined {
  const scores = recording.get(place)?.scores ?? [];
  if (scores.length === 0) return undefined;
  // Rounding keeps a mean of equal scores equal to them, so that a tie stays a tie.
  return Number((scores.reduce((sum, score) => sum + score) / scores.length).toPrecision(12));
}
