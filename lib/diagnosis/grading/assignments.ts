import { InputError, say, seededRandom, shuffled } from '@/lib/core';
import { nodesToGrade } from './graded-run';
import type { Assignment, GradingRequest } from './grading';
import { byProblem } from './intervals';
import { usualTruth, type LabelledRun, type Target } from './labelled-run';

const PROBED_STEPS = 40;

export function targetOf(runs: readonly LabelledRun[], given: Partial<Target>): Target {
  return { truth: given.truth ?? usualTruth(runs), source: given.source };
}

/** What a request asks to have scored. */
export function assignmentsFor(
  runs: readonly LabelledRun[],
  request: GradingRequest,
): Assignment[] {
  const target = targetOf(runs, request);
  const all = runs
    .map((labelled) => ({ ...labelled, nodes: nodesToGrade(labelled, target) }))
    .filter(({ nodes }) => nodes.length > 0);
  if (all.length === 0) throw nothingKnown(target);
  const drawn = shuffled(byProblem(all), seededRandom('problems')).slice(0, request.problems);
  // Spread over as many problems as can be, since those of one problem say much the same.
  const probed = new Set(request.probe ? drawn.slice(0, PROBED_STEPS).map(([first]) => first) : []);
  const chosen = new Set(drawn.flat());
  return all
    .filter((it) => chosen.has(it))
    .map((it) => {
      const count = probed.has(it) ? Math.round(PROBED_STEPS / probed.size) : 0;
      const lots = count > 0 ? shuffled(it.nodes, seededRandom(it.problem)) : [];
      return { run: it.run, nodes: it.nodes, probed: lots.slice(0, count) };
    });
}

export function nothingKnown({ truth, source }: Target): InputError {
  const [en, zh] = source ? [` from the source "${source}"`, `（来源为 ${source}）`] : ['', ''];
  return new InputError(
    truth === 'correct'
      ? say(
          `No step here is labelled correct or wrong${en}, so there is nothing to grade a judge against. Label some, or grade against whether steps are viable.`,
          `这里没有任何步骤标注了对错${zh}，无法据此评测评判器。请先标注一些，或改为按步骤是否可行来评测。`,
        )
      : say(
          `Nothing here has a known truth${en}, so there is nothing to grade a judge against. Give the problems expected answers, label some steps, or find out with rollouts.`,
          `这里没有任何已知的真值${zh}，无法据此评测评判器。请给题目加上预期答案、标注一些步骤，或用推演来查明。`,
        ),
  );
}
