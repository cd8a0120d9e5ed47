import {
  clip,
  counted,
  formatCount,
  groupBy,
  InputError,
  say,
  type Passes,
  type Phrase,
} from '@/lib/core';
import { formatPercent } from '../figures';
import { countPasses, mergeTrials, type TrialBranch, type Merging } from './merge';
import { findParting, type Parting } from './parting';
import { passAtK, type PassAtK } from './pass-at-k';
import type { Trial } from './trial';
import { findLoops, reportOnTools, type CallLoop, type ToolReport } from './troubles';

const LOOPS_LISTED = 50;

export interface TaskRow extends Passes {
  task: string;
  /** The source's own name for the task. */
  name: string | null;
  input: string;
}

export interface TrialsReport extends Passes {
  headline: Phrase;
  cautions: Phrase[];
  passAtK: PassAtK[];
  /** Those with both a passing and a failing trial come first. */
  tasks: TaskRow[];
  tools: ToolReport[];
  /** The longest, and how the trials ended that have any. */
  loops: CallLoop[];
  looping: Passes;
}

export interface MergedTask extends TaskRow {
  branches: TrialBranch[];
  parting: Parting | null;
  /** The models that made the trials. */
  models: string[];
}

/** Null when there is no agent's run. */
export function reportOnTrials(trials: readonly Trial[]): TrialsReport | null {
  if (trials.length === 0) return null;
  const groups = groupBy(trials, ({ task }) => task);
  const tasks = groups.map(rowOf).sort((a, b) => Number(isMixed(b)) - Number(isMixed(a)));
  const loops = findLoops(trials);
  const looping = new Set(loops.map(({ run }) => run));
  const figures = { ...countPasses(trials), tasks, passAtK: passAtK(tasks) };
  return {
    headline: headlineOf(figures),
    cautions: cautionsOn(groups, figures.passAtK),
    ...figures,
    tools: reportOnTools(trials),
    loops: loops.slice(0, LOOPS_LISTED),
    looping: countPasses(trials.filter(({ run }) => looping.has(run))),
  };
}

export function mergeTask(all: readonly Trial[], task: string, merging: Merging): MergedTask {
  const trials = all.filter((trial) => trial.task === task);
  if (trials.length === 0) {
    const shown = clip(task, 60);
    throw new InputError(
      say(`task: this batch has no trial of "${shown}".`, `task：这个批次没有“${shown}”的试次。`),
      'not_found',
    );
  }
  const branches = mergeTrials(trials, merging);
  const models = [...new Set(trials.map(({ model }) => model))];
  return { ...rowOf(trials), branches, parting: findParting(branches), models };
}

function isMixed({ passed, failed }: Passes): boolean {
  return passed > 0 && failed > 0;
}

function rowOf(trials: Trial[]): TaskRow {
  const [{ task, isNamed, input }] = trials;
  return { task, name: isNamed ? task : null, input, ...countPasses(trials) };
}

function headlineOf(figures: Passes & Pick<TrialsReport, 'tasks' | 'passAtK'>): Phrase {
  const { passed, failed, unknown, tasks } = figures;
  if (passed + failed === 0) {
    return say(
      `${counted(unknown, 'run')} of an agent, with no record of passing or failing.`,
      `智能体的 ${unknown} 次运行，没有记录通过与否。`,
    );
  }
  const [good, total] = [passed, passed + failed].map(formatCount);
  const opening = say(
    `${good} of ${total} ${passed + failed === 1 ? 'trial' : 'trials'} passed, on ${counted(tasks.length, 'task')}.`,
    `${tasks.length} 个任务的 ${total} 个试次中有 ${good} 个通过。`,
  );
  // A larger k would speak of only some of the tasks.
  const [first] = figures.passAtK;
  const { k, any, all } = figures.passAtK.findLast((it) => it.tasks === first.tasks) ?? first;
  if (k === 1) return opening;
  const [once, always] = [any.value, all.value].map((it) => formatPercent(it));
  return say(
    `${opening.en} In ${k} tries, ${once} of tasks pass at least once, and ${always} every time.`,
    `${opening.zh}尝试 ${k} 次，${once} 的任务至少通过一次，${always} 的任务每次都通过。`,
  );
}

function cautionsOn(groups: Trial[][], curve: PassAtK[]): Phrase[] {
  const { passed, failed, unknown } = countPasses(groups.flat());
  const count = (holds: (trials: Trial[]) => boolean): number => groups.filter(holds).length;
  const unnamed = count((trials) => trials.length > 1 && !trials[0].isNamed);
  const mixed = count((trials) => trials.some(({ model }) => model !== trials[0].model));
  return [
    unknown > 0 &&
      passed + failed > 0 &&
      say(
        `Left out of these figures: ${counted(unknown, 'trial')} with no verdict.`,
        `有 ${unknown} 个试次没有判定，未计入这些数字。`,
      ),
    unnamed > 0 &&
      say(
        'Where no task is named, runs that begin with the same message count as trials of one task.',
        '没有注明任务时，以同一条消息开头的运行算作同一任务的试次。',
      ),
    mixed > 0 &&
      say(
        `The trials of ${counted(mixed, 'task')} were made by more than one model, and are counted together.`,
        `有 ${mixed} 个任务的试次来自不止一个模型，这里合在一起计算。`,
      ),
    curve.some(({ tasks }) => tasks !== curve[0].tasks) &&
      say(
        'Tasks differ in their number of trials, so a larger k speaks of fewer tasks.',
        '各任务的试次数不同，因此 k 越大，涉及的任务越少。',
      ),
  ].filter((caution) => caution !== false);
}
