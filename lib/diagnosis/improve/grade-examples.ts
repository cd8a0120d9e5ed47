import pLimit from 'p-limit';
import { Fault, say, type Context, type Origin, type Store, type Tree } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { allLanded, yieldToEventLoop, type RunContext } from '@/lib/runner';
import { casesAt } from '../grading/ask-judge';
import { withStates, type Case } from '../grading/cases';
import { judgeCases, planJudge, type Judge, type Judging } from '../grading/judge';
import { passingJournal } from '../grading/shared-journal';
import { taskOf } from '../truth';
import type { GradedExample } from './accuracy';
import { judgeExamples, firstOf, stepScore, type JudgeExample, type Examples } from './examples';
import { judgeFile, setupOf, type ImproveSetup } from './setup';

/** A graded example with what the judge said of each step, where a judge was asked. */
export interface Explained extends GradedExample {
  said?: { reason?: string; origin?: Origin }[];
}

const RUNS_AT_ONCE = 8;
const GONE = say(
  'The batch that this run grades on has been deleted, or is in another data folder. What was found stands, but no more can be graded.',
  '这次运行所用的批次已被删除，或在另一个数据文件夹中。已有的结果仍然有效，但无法再评分。',
);

export function storedExamples(store: Store, { batch, examples }: ImproveSetup): Examples {
  const stored = judgeExamples(store, batch).get(examples);
  if (!stored) throw new Fault(GONE);
  return stored;
}

/** The examples of each run together, in order of first appearance. */
export function byRun<T extends JudgeExample>(examples: readonly T[]): T[][] {
  const runs = new Map<string, T[]>();
  for (const it of examples) (runs.get(it.run) ?? runs.set(it.run, []).get(it.run)!).push(it);
  return [...runs.values()];
}

export function treeOf(workspace: Workspace, run: string): Tree {
  const tree = workspace.tree(run);
  return withStates(tree, taskOf(tree.spec, workspace.environment.catalogue));
}

/** Each step of one run's examples, once. */
export function exampleCases(workspace: Workspace, examples: readonly JudgeExample[]): Case[] {
  const steps = new Set(examples.flatMap((it) => it.steps));
  return casesAt(treeOf(workspace, examples[0].run), [...steps]);
}

interface Grading {
  side: keyof Examples;
  steps: number;
  prompt: string | undefined;
  round?: number;
}

/** Has a prompt judge the start of one side, at the run's expense. A deleted run is left out. */
export async function gradeExamples(
  workspace: Workspace,
  context: Context,
  { side, steps, prompt, round }: Grading,
): Promise<Explained[]> {
  const { store, environment } = workspace;
  const setup = setupOf(context.spec);
  const examples = firstOf(storedExamples(store, setup)[side], steps);
  const exists = ({ run }: JudgeExample): boolean => store.getRun(run) !== undefined;
  if (setup.recorded) return examples as GradedExample[];

  const judge = {
    model: '',
    ...judgeFile(setup, { prompt }),
    budget: context.spec.budget,
  } as Judge;
  const { asker, fail } = askerFor(workspace, context as RunContext);
  const gradeRun = async (ofRun: JudgeExample[]): Promise<Explained[]> => {
    await yieldToEventLoop();
    asker.confirm();
    if (!exists(ofRun[0])) return [];
    const cases = exampleCases(workspace, ofRun);
    const plan = planJudge(cases[0].tree.spec, judge, environment);
    const judged = await judgeCases(cases, { asker, plan, round });
    const byStep = new Map(cases.map(({ step }, index) => [step.id, judged[index]]));
    return ofRun.map((example) => {
      const own = example.steps.map((id) => byStep.get(id)!);
      const said = own.map(({ why, reply, readings }) => ({
        reason: why?.en ?? reply,
        origin: readings?.[0]?.origin,
      }));
      return { ...example, scores: own.map(stepScore), said };
    });
  };
  const turns = pLimit(RUNS_AT_ONCE);
  const graded = await allLanded(
    byRun(examples).map((it) => turns(gradeRun, it).catch(fail)),
  ).finally(asker.confirm);
  storedExamples(store, setup);
  return graded.flat().filter(exists);
}

/** Holds the replies that the searches on a batch have paid for, until the batch is deleted. */
export function holderFor(batch: string): string {
  return `improve-call:${batch}`;
}

/** Lends the run's purse to the grading. After a failure no call starts. */
function askerFor(
  workspace: Workspace,
  run: RunContext,
): { asker: Judging['asker']; fail(error: unknown): never } {
  const { fresh, batch } = setupOf(run.spec);
  const shared = passingJournal(workspace, { fresh, holder: holderFor(batch) });
  const turns = pLimit(run.spec.concurrency);
  let failure: { error: unknown } | undefined;
  const fail = (error: unknown): never => {
    failure ??= { error };
    throw error;
  };
  const confirm = (): void => {
    if (failure) throw failure.error;
  };
  const mayStart = (): void => {
    confirm();
    run.confirm();
  };
  const within: Judging['asker']['within'] = ({ plan, tree }, work) =>
    turns(async () => {
      mayStart();
      return work(run.about(tree, { plan, shared, confirm: mayStart }));
    }).catch(fail);
  return { asker: { within, confirm }, fail };
}
