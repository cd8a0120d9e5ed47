import {
  annotationsOf,
  InputError,
  joinPhrases,
  modelFor,
  PRACTICE_MODEL,
  say,
  validate,
  type Phrase,
  type RolloutCount,
  type Run,
  type Tree,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';
import { hasThinking } from '@/lib/thinking';
import { examine, type Examination, type RunRecord } from '../examine';
import { USUAL_CONCURRENCY } from '../grading/asker';
import { thoughtAt } from '../labels';
import { isProof } from '../truth';
import { mostPlaces } from './along/order';
import { traceFor } from './along/target';
import { continuationOf, modelOf, obstacleIn } from './continuation';
import { estimateOf, priceRun, type RunPrice } from './estimate';
import {
  rolloutRequestSchema,
  type RolloutJob,
  type RolloutSettings,
  type RolloutTarget,
} from './job';
import { mostForThought, mostInRun } from './order';
import { hasRealRollouts, hasSimulatedRollouts, realCounts } from './replies';

export interface RolloutSetup
  extends RolloutSettings, Pick<RolloutJob, 'batch' | 'run' | 'concurrency' | 'estimate'> {
  targets: RolloutTarget[];
}

const NONE_UNDIAGNOSED = say(
  'batch: none of its runs has failed for an unknown cause.',
  'batch：其中没有原因不明的失败运行。',
);
const KNOWN = say(
  'node: the task itself tells whether this thought is viable, so rollouts would add nothing.',
  'node：任务本身就能判定这个想法是否可行，推演不会带来新的信息。',
);
const ENDED = say(
  'node: this thought is an answer, so there is nothing to continue.',
  'node：这个想法已经是答案，没有可以推演的内容。',
);
const NOTHING_TO_TRY = say(
  'Rollouts cannot tell why this run failed.',
  '推演无法说明这次运行为什么失败。',
);
const NO_TRACE = say(
  'through: this run is no trace of thinking.',
  'through：这次运行不是思考记录。',
);
const MIXED = say(
  'A real model has made rollouts of this run, and the simulator’s cannot be added to them.',
  '真实模型已经推演过这次运行，模拟器的结果不能与之合并。',
);

/** The run as a model's rollouts find it: a real model's take the place of the simulator's. */
export function examineFor(
  workspace: Workspace,
  { run, at }: Omit<RolloutTarget, 'most'>,
  settings: RolloutSettings,
): Examination {
  const { store, environment } = workspace;
  const tree = workspace.tree(run, at);
  const known = annotationsOf(store, run);
  const real = (settings.model ?? modelFor(tree.spec, 'proposer')) !== PRACTICE_MODEL;
  const rollouts = real ? realCounts(store, run) : known.rollouts;
  return examine(tree, environment.catalogue, { ...known, rollouts });
}

/** Checks a request, fixes the runs that it is about, and prices them. It makes no call. */
export async function readRolloutRequest(
  given: unknown,
  workspace: Workspace,
  recordsOf: (batch: string) => Promise<RunRecord[]>,
): Promise<RolloutSetup> {
  const request = validate(rolloutRequestSchema, given);
  const { batch, run: id, concurrency = USUAL_CONCURRENCY, ...settings } = request;
  if (
    (batch === undefined) === (id === undefined) ||
    (batch && (settings.node ?? settings.through) !== undefined)
  ) {
    throw new InputError(
      say(
        'run: give a batch, or a run, or a run and a node.',
        'run：请给出 batch，或 run，或 run 加 node。',
      ),
    );
  }
  const run = id === undefined ? undefined : workspace.get(id);
  const runs = run ? [run] : undiagnosedIn(await recordsOf(batch ?? ''), workspace, settings);
  if (runs.length === 0) throw new InputError(NONE_UNDIAGNOSED);

  const prices: RunPrice[] = [];
  const refusals: Phrase[] = [];
  for (const each of runs) {
    const price = await consider(each, workspace, settings);
    if ('target' in price) prices.push(price);
    else refusals.push(price);
    await yieldToEventLoop();
  }
  if (prices.length === 0) throw new InputError(refusals[0]);
  return {
    ...{ ...settings, concurrency, batch: run ? run.batch : (batch ?? null), run: run?.id ?? null },
    targets: prices.map(({ target }) => target),
    estimate: estimateOf(prices, refusals, settings),
  };
}

function undiagnosedIn(
  records: RunRecord[],
  workspace: Workspace,
  settings: RolloutSettings,
): Run[] {
  const isUnknown = ({ run, finding }: RunRecord): boolean =>
    hasSimulatedRollouts(workspace.store, run.id)
      ? examineFor(workspace, { run: run.id, at: run.seq }, settings).finding.is === 'unknown'
      : finding.is === 'unknown';
  // A trace's text tells how it failed, and only rollouts tell where.
  const isLostTrace = ({ traces, finding }: RunRecord): boolean =>
    traces.length > 0 && finding.is === 'lost';
  const chosen = records.filter(
    (it) => it.run.status === 'ended' && (isLostTrace(it) || isUnknown(it)),
  );
  // Where no answer could be checked, the reason is worth more than "there is nothing to do".
  const unchecked = records.filter(({ finding }) => finding.is === 'unchecked').slice(0, 1);
  return (chosen.length > 0 ? chosen : unchecked).map(({ run }) => run);
}

/** What the run would cost, or why it is left out. A fault of the settings is thrown. */
async function consider(
  { id: run, seq: at }: Run,
  workspace: Workspace,
  settings: RolloutSettings,
): Promise<RunPrice | Phrase> {
  const { store, environment } = workspace;
  const examination = examineFor(workspace, { run, at }, settings);
  const { tree } = examination;
  const isTrace = hasThinking(tree);
  const obstacle =
    (await obstacleIn(examination, environment)) ??
    (isTrace
      ? unfitAlong(tree, realCounts(store, run), settings)
      : needless(examination, settings));
  if (obstacle) return obstacle;
  const most = mostFor(examination, settings);
  if (most === 0) return joinPhrases(NOTHING_TO_TRY, examination.finding.why);
  const simulated = modelOf(tree, settings) === PRACTICE_MODEL;
  if (simulated && hasRealRollouts(store, run)) return MIXED;
  const continuation = await continuationOf(examination, settings, environment);
  return priceRun({ run, at, most }, continuation, settings);
}

function mostFor(examination: Examination, settings: RolloutSettings): number {
  const { tree } = examination;
  const { node } = settings;
  if (hasThinking(tree))
    return node === undefined ? mostPlaces(traceFor(tree, settings).sentences.length) : 1;
  return node === undefined ? mostInRun(examination) : mostForThought(examination, node);
}

/** Two models' chances on one curve would show a turn wherever one took over from the other. */
function unfitAlong(
  tree: Tree,
  counts: Record<number, RolloutCount>,
  settings: RolloutSettings,
): Phrase | undefined {
  const { node } = settings;
  if (traceFor(tree, settings).sentences.length === 0) return NOTHING_TO_TRY;
  if (node && !thoughtAt(tree, node).sentence) return ENDED;
  const model = modelOf(tree, settings);
  const other = Object.values(counts).find((it) => it.model !== model)?.model;
  if (other === undefined || model === PRACTICE_MODEL) return undefined;
  return say(
    `model: this trace has rollouts by ${other}, and one curve cannot mix two models. Choose that model, or delete its rollouts first.`,
    `model：这份思考记录已有 ${other} 的推演，一条曲线不能混用两个模型。请选择该模型，或先删除它的推演。`,
  );
}

function needless(
  { tree, task, truths, finding }: Examination,
  { node, through }: RolloutSettings,
): Phrase | undefined {
  if (through !== undefined) return NO_TRACE;
  if (node === undefined) {
    const nothing = say('Rollouts have nothing to settle here.', '这里没有需要推演来判定的问题。');
    return finding.is === 'unknown' ? undefined : joinPhrases(nothing, finding.why);
  }
  if (thoughtAt(tree, node).final) return ENDED;
  // A puzzle's answer is checked apart from its path, so a rollout could only muddy what is known.
  return !task?.problem.freeText && isProof(truths[node].viable) ? KNOWN : undefined;
}
