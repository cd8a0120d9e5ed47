import { z } from 'zod';
import {
  choose,
  InputError,
  say,
  TOOL_ROLE,
  type CallRecord,
  type Catalogue,
  type Run,
  type RunLog,
  type RunSpec,
  type SpecInput,
  type Work,
} from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';
import { hasStates, taskOf, truthsOf } from '../truth';
import { needsRecording, Playback, RECORDED_MODEL, type RecordedReplies } from './playback';
import { record, type RecordedAnswers } from './recorded-answers';

/** What a replay changes. All else stays as it was recorded. */
export const replaySchema = z.strictObject({
  strategy: z.string().optional(),
  evaluator: z.string().optional(),
  options: z.record(z.string(), z.unknown()).optional(),
});
export type ReplaySettings = z.infer<typeof replaySchema>;

/** A recorded run, ready to be searched again. */
export interface RecordedRun {
  run: Run;
  spec: RunSpec;
  replies: RecordedReplies;
}

const READING = say('Reading the recorded answers', '正在读取记录下来的回答');

/** Reads the runs once, for any number of replays. */
export async function recordedRunsOf(
  workspace: Workspace,
  runs: Run[],
  { signal, onProgress }: Work = {},
): Promise<RecordedRun[]> {
  const pool: RecordedAnswers = new Map();
  const originals: RecordedRun[] = [];
  for (const [done, run] of runs.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ stage: READING, done, total: runs.length });
    const tree = workspace.tree(run.id);
    const task = taskOf(tree.spec, workspace.environment.catalogue);
    if (!task || (run.mode !== 'driven' && !hasStates(tree))) continue;
    const evidence = { tree, task, ...truthsOf(tree, task) };
    const replies: RecordedReplies = { pool, own: new Map(), calls: [] };
    record(pool, evidence);
    if (run.mode === 'driven') {
      record(replies.own, evidence);
      replies.calls = workspace.log(run.id).calls;
    }
    originals.push({ run, spec: tree.spec, replies });
    await yieldToEventLoop();
  }
  if (originals.length > 0) return originals;
  throw new InputError(
    say(
      'These runs cannot be replayed: their source does not say what task and states they have.',
      '这些运行无法重放：来源没有说明它们的任务和状态。',
    ),
  );
}

export const REPLAYING = say('Searching again', '正在重新搜索');

interface Replayed {
  run: Run;
  log: RunLog;
  /** Requests that the recording could not answer. */
  unrecorded: number;
}

/** Searches again with the real strategy and runner, in a workspace that has no model to call. */
export async function replayOne(
  original: RecordedRun,
  settings: ReplaySettings,
  catalogue: Catalogue,
): Promise<Replayed> {
  const playback = new Playback(original.replies);
  const models = (): Playback['model'] => playback.model;
  const stage = new Workspace({ catalogue: playback.catalogue(catalogue), models });
  try {
    const { id } = stage.create(specFor(original, settings, catalogue));
    for (const call of original.replies.calls.filter(isToolResult)) stage.store.putCall(id, call);
    stage.command(id, { type: 'resume' });
    const { status, noticePhrase } = await stage.settled(id);
    if (status !== 'ended') throw new InputError(noticePhrase ?? CANNOT_FINISH, 'conflict');
    return { run: stage.get(id), log: stage.log(id), unrecorded: playback.unrecorded };
  } finally {
    await stage.close();
  }
}

const NO_PROMPTS = say(
  'These runs cannot be replayed: they are no tree search, and their prompts were not recorded.',
  '这些运行无法重放：它们不是树搜索，也没有记录提示词。',
);
const CANNOT_FINISH = say('The replay could not finish.', '重放无法完成。');

function isToolResult({ role }: CallRecord): boolean {
  return role === TOOL_ROLE;
}

function specFor(original: RecordedRun, settings: ReplaySettings, catalogue: Catalogue): SpecInput {
  const { spec, run } = original;
  const strategy = choose(catalogue.strategies, settings.strategy ?? spec.strategy, 'strategy');
  const recorded = catalogue.strategies.find(({ id }) => id === spec.strategy);
  const same = strategy === recorded;
  if (!recorded?.searches && original.replies.calls.length === 0) throw new InputError(NO_PROMPTS);
  if (!same && !(strategy.searches && recorded?.searches)) {
    throw new InputError(
      say(
        `strategy: what ${spec.strategy} recorded cannot answer the questions of ${strategy.id}. A tree search replays as any tree search, and anything else only as itself.`,
        `strategy：${spec.strategy} 留下的记录无法回答 ${strategy.id} 的提问。树搜索可以按任意树搜索重放，其他策略只能按原样重放。`,
      ),
    );
  }

  // Illegal steps were not kept, so a search always replays with the rules' checks.
  const { checks, maxDepth, ...others } = spec.options;
  const unchanged = run.mode === 'driven' && (checks !== false || !strategy.searches);
  const kept = unchanged ? spec.options : others;
  const options = Object.entries(kept).filter(
    ([name]) => (same && run.mode === 'driven') || name in strategy.options.shape,
  );
  const { cost, tokens, ...budget } = spec.budget;
  return {
    ...{ task: spec.task, input: spec.input, language: spec.language, seed: spec.seed },
    strategy: strategy.id,
    options: { ...Object.fromEntries(options), ...settings.options },
    model: RECORDED_MODEL,
    proposer: withoutModel(spec.proposer),
    evaluator: evaluatorFor(spec, settings.evaluator, catalogue),
    backtracker: withoutModel(spec.backtracker),
    critic: withoutModel(spec.critic),
    budget: same ? budget : undefined,
    // One request at a time, so that the samples of one prompt come back in their order.
    concurrency: 1,
    paused: true,
  };
}

function withoutModel<T extends { model?: string }>({ model, ...rest }: T): Omit<T, 'model'> {
  return rest;
}

function evaluatorFor(
  spec: RunSpec,
  given: string | undefined,
  catalogue: Catalogue,
): SpecInput['evaluator'] {
  const { kind } = spec.evaluator;
  if (given === undefined || given === kind) return withoutModel(spec.evaluator);
  if (!needsRecording(choose(catalogue.evaluators, given, 'evaluator'))) return { kind: given };
  const free = catalogue.evaluators.filter((it) => it.id === kind || !needsRecording(it));
  const ids = free.map(({ id }) => id).join(', ');
  throw new InputError(
    say(
      `evaluator: no answers of "${given}" were recorded, and a replay calls no model. Choose from: ${ids}.`,
      `evaluator：记录里没有“${given}”的回答，而重放不会调用模型。可用：${ids}。`,
    ),
  );
}
