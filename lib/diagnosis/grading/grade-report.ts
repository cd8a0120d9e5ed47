import { z } from 'zod';
import {
  combinationSchema,
  InputError,
  isSmallModel,
  SMALL_MODEL_NOTE,
  say,
  USUAL_SCORING,
  type Phrase,
  type Scoring,
} from '@/lib/core';
import { CATALOGUE, type Workspace } from '@/lib/engine';
import type { Probed } from './ask-judge';
import { targetOf } from './assignments';
import { compareJudges, inCommon, type JudgeComparison } from './compare-judges';
import { gradeOf, type Grade } from './grade';
import {
  gradeCautions,
  CHOSEN_BY_FAILURE,
  gradeHeadline,
  comparisonVerdict,
} from './grade-sentences';
import { gradedRun, nodesToGrade, recordedScores, type GradedRun, type Scores } from './graded-run';
import type { Gradings } from './gradings';
import { byProblem, splitByProblem } from './intervals';
import { targetSchema, type LabelledRun, type Target } from './labelled-run';
import { worstMistakes, type Mistake } from './mistakes';
import { probesTried } from './probes';

/** Names the scores that came with the runs, where a grading's id would stand. */
export const RECORDED = 'recorded';

export const gradeQuerySchema = z.object({
  judge: z.string().default(RECORDED),
  against: z.string().optional(),
  ...targetSchema.partial().shape,
  /** Read the mistakes of one half, and keep the other to test a change on. */
  part: z.enum(['all', 'training', 'held-out']).default('all'),
  threshold: z.coerce.number().min(0).max(1).optional(),
  combine: combinationSchema.optional(),
});
export type GradeQuery = z.infer<typeof gradeQuerySchema>;

export interface JudgeGrade extends Grade {
  judge: string;
  name: Phrase;
  scoring: Scoring;
  /** The scores are the practice model's. */
  simulated: boolean;
  headline: Phrase;
  cautions: Phrase[];
  /** None is shown of held-out problems. */
  mistakes: Mistake[];
}

interface SideBySide {
  sentence: Phrase;
  /** Of the judge and then the other, on just the cases that both have scored. */
  grades: Grade[];
}

export interface GradeReport extends JudgeGrade, Target {
  part: GradeQuery['part'];
  /** What a judge could be graded on here, scored or not. */
  gradable: Record<Target['truth'], number>;
  hasRecorded: boolean;
  against: JudgeGrade | null;
  /** `better` means that the judge is better than the one it stands against. */
  comparison: (JudgeComparison & SideBySide) | null;
}

interface Side extends Pick<JudgeGrade, 'judge' | 'name' | 'scoring' | 'simulated'> {
  scores: Map<string, Scores & Probed>;
  runs: GradedRun[];
  notes: Phrase[];
  unscored: number;
}

export function reportGrade(
  { workspace, gradings }: { workspace: Workspace; gradings: Gradings },
  batch: string,
  all: LabelledRun[],
  query: GradeQuery,
): GradeReport {
  const target = targetOf(all, query);
  const { part, threshold, combine } = query;
  const halves = splitByProblem(all);
  const labelled = { all, training: halves.training, 'held-out': halves.heldOut }[part];

  const sideOf = (judge: string): Side => {
    const { read, ...source } = sourceOf(gradings, batch, judge, labelled);
    const scores = new Map(labelled.map((it) => [it.run, read(it) ?? { steps: {} }]));
    const runs = labelled.map((it) => gradedRun(it, target, scores.get(it.run) as Scores));
    const unscored = labelled.filter(
      (it, i) =>
        runs[i].steps.length + runs[i].solutions.length === 0 &&
        nodesToGrade(it, target).length > 0,
    ).length;
    const scoring = {
      threshold: threshold ?? source.scoring.threshold,
      combine: combine ?? source.scoring.combine,
    };
    return { ...source, judge, scores, runs, scoring, unscored };
  };
  const describe = ({ scores, runs, notes, unscored, ...side }: Side): JudgeGrade => {
    const grade = gradeOf(runs, side.scoring);
    const asked = byProblem(runs).map((some) => some.map(({ run }) => scores.get(run) as Scores));
    const said = { runs, scores: side.judge === RECORDED ? undefined : scores };
    const mistakes =
      part === 'held-out' ? [] : worstMistakes(workspace, said, grade.level, side.scoring);
    return {
      ...{ ...grade, ...side, mistakes },
      probes: [...grade.probes, ...probesTried(asked, side.scoring.threshold)],
      headline: gradeHeadline(grade, target),
      cautions: gradeCautions(grade, { ...side, runs, notes, unscored }),
    };
  };

  const own = sideOf(query.judge);
  const other = query.against === undefined ? null : sideOf(query.against);
  const comparison = other && compareJudges(other, own);
  const grade = describe(own);
  if (comparison?.verdict === 'better' && grade.sources.rollouts) {
    grade.cautions.unshift(CHOSEN_BY_FAILURE);
  }
  const count = (truth: Target['truth']): number =>
    all.reduce((sum, run) => sum + nodesToGrade(run, { truth }).length, 0);
  return {
    ...{ ...grade, ...target, part },
    gradable: { correct: count('correct'), viable: count('viable') },
    hasRecorded: all.some(hasScores),
    against: other && describe(other),
    comparison: comparison && {
      ...comparison,
      grades: inCommon(own.runs, other.runs).map((runs, i) =>
        gradeOf(runs, [own, other][i].scoring),
      ),
      sentence: comparisonVerdict(comparison, own.name, other.name, part === 'held-out'),
    },
  };
}

export function hasScores({ steps, solutions }: LabelledRun): boolean {
  const scores = [...steps, ...solutions].flatMap(({ recorded }) => recorded);
  return scores.some((score) => typeof score === 'number');
}

interface ScoreSource extends Pick<Side, 'name' | 'scoring' | 'simulated' | 'notes'> {
  read(run: LabelledRun): (Scores & Probed) | undefined;
}

const ASKING = new Set(CATALOGUE.evaluators.flatMap((it) => (it.asksModel ? it.id : [])));

function sourceOf(gradings: Gradings, batch: string, id: string, runs: LabelledRun[]): ScoreSource {
  if (id === RECORDED) {
    return {
      ...{ name: say('The recorded scores', '记录中的分数'), scoring: USUAL_SCORING, notes: [] },
      simulated: runs.some((it) => it.simulated),
      read: recordedScores,
    };
  }
  const grading = gradings.get(id);
  if (grading.batch !== batch) {
    throw new InputError(
      say(`The grading "${id}" is of another batch.`, `评测“${id}”属于另一个批次。`),
    );
  }
  const { name, scoring, notice, estimate, judge } = grading;
  const small =
    judge && isSmallModel(judge.evaluator.model ?? judge.model) && ASKING.has(judge.evaluator.kind);
  return {
    ...{ name: { en: name }, scoring, notes: [small ? SMALL_MODEL_NOTE : [], notice ?? []].flat() },
    simulated: Boolean(estimate?.caution),
    read: ({ run }) => gradings.scoresOf(id).get(run),
  };
}
