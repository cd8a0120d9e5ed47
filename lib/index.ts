// The package's own entry: the engine as a library, with no Next or React. What it exports is public.
import type { Catalogue, Model } from '@/lib/core';
import { CATALOGUE, type Workspace } from '@/lib/engine';
import { openHost } from '@/lib/server/host';
import { MemoryStore } from '@/lib/store/memory-store';

export interface OpenOptions extends Partial<Catalogue> {
  /** Models of your own, by the name that a spec gives. */
  models?: Record<string, Model>;
  /** Keeps runs in a data folder, where the app shows them; true is the usual one. */
  data?: string | true;
}

/**
 * The engine, with your own tasks, strategies, proposers and evaluators beside the built-in ones.
 * Providers are set up as for the command line. Without `data`, runs are kept in memory.
 */
export function openWorkspace({ data, models, ...own }: OpenOptions = {}): Workspace {
  const catalogue: Catalogue = {
    tasks: [...(own.tasks ?? []), ...CATALOGUE.tasks],
    strategies: [...(own.strategies ?? []), ...CATALOGUE.strategies],
    proposers: [...(own.proposers ?? []), ...CATALOGUE.proposers],
    evaluators: [...(own.evaluators ?? []), ...CATALOGUE.evaluators],
  };
  return openHost({
    data: data === true ? undefined : data,
    store: data === undefined ? new MemoryStore() : undefined,
    env: { ...process.env },
    catalogue,
    models,
  }).workspace;
}

export { z } from 'zod';
export { checkAnswer, type AnswerSetting } from '@/lib/answers';
export {
  childrenOf,
  defineTask,
  draftStep,
  Fault,
  field,
  InputError,
  isLive,
  pathTo,
  say,
  scoreOf,
  statusOf,
  viewOf,
  winningPath,
} from '@/lib/core';
export type {
  AnswerCheck,
  Command,
  Context,
  Evaluator,
  Knowledge,
  Model,
  Oracle,
  Phrase,
  Problem,
  Proposer,
  Run,
  RunEvent,
  SpecInput,
  Step,
  Strategy,
  Task,
  Thought,
  Tree,
} from '@/lib/core';
export type { Workspace } from '@/lib/engine';
export { exportRun, readImport } from '@/lib/formats/node';
export {
  answerStep,
  byScore,
  endStep,
  expandAction,
  needsScore,
  scoreStep,
} from '@/lib/strategies/steps';
