import {
  askable,
  clip,
  commonOptionsSchema,
  InputError,
  say,
  type ForkRequest,
  type Language,
  type RunSpec,
  type Tree,
} from '@/lib/core';
import { resolveSpec, type Environment } from './resolve-spec';

type Changes = Omit<ForkRequest, 'at' | 'name' | 'paused'>;

/** The spec that a fork goes on with: the tree's own, with the changes laid over it. */
export function forkedSpec(tree: Tree, changes: Changes, environment: Environment): RunSpec {
  const old = tree.spec;
  const { tasks, strategies } = environment.catalogue;
  const onText = strategies.some((it) => it.id === old.strategy && it.onText);
  if (
    !tasks.some(({ id }) => id === old.task) ||
    !(onText || tree.thoughts[0].state !== undefined)
  ) {
    const why = say(
      'This run cannot be forked: its source does not say what task and states it has.',
      '无法创建分叉：来源没有说明这次运行的任务和状态。',
    );
    throw new InputError(why, 'conflict');
  }
  for (const name of ['task', 'input'] as const) {
    if (changes[name] === undefined || changes[name] === old[name]) continue;
    throw new InputError(
      say(
        `${name}: a fork keeps its problem. Start a new run to change it.`,
        `${name}：分叉不能改变题目。请新建一次运行。`,
      ),
    );
  }

  const strategy = changes.strategy ?? old.strategy;
  const same = strategy === old.strategy;
  const kept = Object.entries(old.options).filter(
    ([it]) => same || it in commonOptionsSchema.shape,
  );
  const { spec } = resolveSpec(
    {
      ...old,
      ...changes,
      options: { ...Object.fromEntries(kept), ...changes.options },
      proposer: laidOver(old.proposer, changes.proposer, changes.model),
      evaluator: laidOver(old.evaluator, changes.evaluator, changes.model),
      backtracker: laidOver(old.backtracker, changes.backtracker, changes.model),
      critic: laidOver(old.critic, changes.critic, changes.model),
      budget: { ...old.budget, ...changes.budget },
    },
    environment,
  );

  const searches = (id: string): boolean => strategies.some((it) => it.id === id && it.searches);
  if (!same && tree.seq > 1 && !(searches(old.strategy) && searches(strategy))) {
    throw new InputError(
      say(
        `strategy: ${strategy} cannot go on from a tree that ${old.strategy} grew. Fork at 1 to start again.`,
        `strategy：${strategy} 无法接着 ${old.strategy} 生成的树继续。请在事件 1 处创建分叉。`,
      ),
    );
  }
  return spec;
}

const FORK_NUMBER = /^(?:Fork|分支) (\d+) · /;

/** "Fork 2 · 4 5 6 10". The number comes first, where a narrow list does not cut it off. */
export function forkName(parent: string, runs: { name: string }[], language: Language): string {
  const stemOf = (name: string): string => clip(name.replace(FORK_NUMBER, ''), 180);
  const stem = stemOf(parent);
  const last = runs
    .filter(({ name }) => FORK_NUMBER.test(name) && stemOf(name) === stem)
    .reduce((most, { name }) => Math.max(most, Number(FORK_NUMBER.exec(name)?.[1])), 0);
  return `${language === 'zh' ? '分支' : 'Fork'} ${last + 1} · ${stem}`;
}

/** A new kind starts from its own defaults, and a new model for the run replaces each role's. */
function laidOver(
  old: Record<string, unknown>,
  change: Record<string, unknown> = {},
  runModel?: string,
): object {
  const newKind = change.kind !== undefined && change.kind !== old.kind;
  const { model, ...rest } = askable(old);
  return { ...(newKind ? {} : rest), ...(runModel ? {} : { model }), ...change };
}
