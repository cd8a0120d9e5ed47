import { clip, combine, type Phrase, type Scoring } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import type { TruthVerdict } from '../truth';
import type { GradedRun, GradedSolution, GradedStep, Scores } from './graded-run';
import { scoredIn, type GradeUnit, type ScoredCase } from './measures';

export interface Mistake {
  run: string;
  label: string | null;
  node: number;
  problem: string;
  text: string;
  good: boolean;
  /** Null for a whole solution. */
  verdict: TruthVerdict | null;
  score: number;
  /** The judge's own. */
  reason: Phrase | null;
}

const EACH_KIND = 8;
const TEXT_LENGTH = 1500;

/** The bad cases that scored highest and the good ones that scored lowest, one of each to a run. */
export function worstMistakes(
  workspace: Workspace,
  /** Without `scores`, the reasons are those that the runs recorded. */
  { runs, scores }: { runs: readonly GradedRun[]; scores?: ReadonlyMap<string, Scores> },
  level: GradeUnit,
  { threshold, combine: by }: Scoring,
): Mistake[] {
  const worst = (good: boolean): { run: GradedRun; it: ScoredCase; score: number }[] =>
    runs
      .flatMap((run) =>
        scoredIn(run, level, by)
          .flatMap((it) => (it.score === null ? [] : [{ run, it, score: it.score }]))
          .filter(({ it, score }) => it.good === good && score < threshold === good)
          .sort((a, b) => (good ? a.score - b.score : b.score - a.score))
          .slice(0, 1),
      )
      .sort((a, b) => (good ? a.score - b.score : b.score - a.score))
      .slice(0, EACH_KIND);

  return [...worst(false), ...worst(true)].map(({ run: { run, label }, it, score }): Mistake => {
    const { thoughts } = workspace.tree(run);
    const node = level === 'steps' ? it.node : decidingStep(it as unknown as GradedSolution);
    const { text, judgement } = thoughts[node];
    const judged = scores ? scores.get(run)?.steps[node] : judgement;
    const reply = scores?.get(run)?.steps[node]?.reply;
    return {
      ...{ run, label, node, good: it.good, score },
      reason: judged?.why ?? (reply ? { en: reply } : null),
      problem: clip(thoughts[0].text, TEXT_LENGTH),
      text: clip(text, TEXT_LENGTH),
      verdict: level === 'steps' ? (it as GradedStep).verdict : null,
    };
  });
}

/** Where a good solution was marked down most, or where a bad one went wrong or ended. */
function decidingStep({ good, path, scores, firstError, node }: GradedSolution): number {
  if (!good) return firstError === null ? node : path[firstError];
  if (scores.length !== path.length) return node;
  return path[scores.indexOf(combine(scores, 'min'))];
}
