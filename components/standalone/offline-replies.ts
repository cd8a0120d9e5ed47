import { z } from 'zod';
import { loadMaths } from '@/lib/answers';
import {
  InputError,
  phraseOf,
  PRACTICE_MODEL,
  say,
  viewOf,
  type ErrorBody,
  type ModelsView,
  type Work,
} from '@/lib/core';
import { Analysis } from '@/lib/diagnosis/analysis';
import { selectionSchema } from '@/lib/diagnosis/candidates';
import { causeSchema } from '@/lib/diagnosis/causes';
import type { Change } from '@/lib/diagnosis/experiments/rescored';
import { gradeQuerySchema } from '@/lib/diagnosis/grading/grade-report';
import { batchNotesOf, notesOf } from '@/lib/diagnosis/notes';
import { finishSchema } from '@/lib/diagnosis/replay/sweep';
import { pickQuerySchema } from '@/lib/diagnosis/selection';
import { mergingSchema } from '@/lib/diagnosis/trials';
import { Batches, type Workspace } from '@/lib/engine';

type Query = Record<string, string>;
type Reply = (id: string, query: Query, work: Work) => unknown;

const VIEW_ONLY: ModelsView = {
  ...{ defaultModel: PRACTICE_MODEL, providers: [], prices: {}, toolboxes: [] },
  ...{ httpEvaluators: [], configFile: null, viewOnly: true },
};
const NOT_HELD = say('This file does not hold that.', '这个文件中没有这项内容。');
const count = z.coerce.number().int().nonnegative();
const outcomesQuery = z.object({ cause: causeSchema, offset: count, limit: count }).partial();

function pageOf(all: unknown[], { offset = '0' }: Query): unknown {
  const from = count.parse(offset);
  return { total: all.length, thoughts: all.slice(from, from + 50) };
}

/** The routes that a visitor who may only watch asks, worked out by the code that a server uses. */
function routesOf(workspace: Workspace): Record<string, Reply> {
  const { store } = workspace;
  const analysis = new Analysis(workspace);
  const batches = new Batches(workspace);
  return {
    models: () => VIEW_ONLY,
    pins: () => ({ pins: [] }),
    improvements: () => [],
    gradings: (_, subject) => analysis.gradings.list(subject),
    rollouts: (_, subject) => analysis.rollouts.list(subject),
    experiments: (_, subject) => analysis.experiments.list(subject),
    'experiments/:id/thoughts': (id, query) =>
      pageOf(analysis.experiments.thoughts(id, query.change as Change), query),

    runs: (_, { batch, limit }) => workspace.list(batch).slice(0, count.optional().parse(limit)),
    'runs/:id/tree': (id) => viewOf(workspace.tree(id)),
    'runs/:id/notes': (id) => notesOf(store, id),
    'runs/:id/diagnosis': (id) => analysis.diagnoseRun(id),
    'runs/:id/rollouts': (id, { node, replies }) =>
      analysis.rollouts.of(id, count.optional().parse(node), replies !== 'false'),

    'batches/:id': (id) => batches.get(id),
    'batches/:id/results': (id) => batches.results(id),
    'batches/:id/notes': (id) => batchNotesOf(store, id),
    'batches/:id/diagnosis': (id, _, work) => analysis.diagnose(id, work),
    'batches/:id/outcomes': (id, query) => analysis.outcomes(id, outcomesQuery.parse(query)),
    'batches/:id/grade': (id, query, work) =>
      analysis.grade(id, gradeQuerySchema.parse(query), work),
    'batches/:id/sweep': (id, { finish }) => analysis.sweeps.get(id, finishSchema.parse(finish)),
    'batches/:id/thoughts': async (id, query) =>
      pageOf(await analysis.thoughts(id, selectionSchema.parse(query)), query),
    'batches/:id/trials': (id, query) =>
      analysis.trials(id, query.task, mergingSchema.parse(query)),
    'batches/:id/picks': (id, { offset = '0', ...point }) =>
      analysis.picks(id, pickQuerySchema.parse(point), { offset: count.parse(offset), limit: 5 }),
  };
}

export function offlineReplies(
  workspace: Workspace,
): (path: string, work: Work) => Promise<Response> {
  const routes = routesOf(workspace);
  return async (path, work) => {
    const { pathname, searchParams } = new URL(path, 'file:///');
    const [kind, id, ...rest] = pathname.split('/').slice(2);
    const reply = routes[id ? [kind, ':id', ...rest].join('/') : kind];
    try {
      if (!reply) throw new InputError(NOT_HELD);
      await loadMaths();
      return new Response(JSON.stringify(await reply(id, Object.fromEntries(searchParams), work)));
    } catch (error) {
      if (work.signal?.aborted) throw error;
      const phrase = phraseOf(error);
      const body: ErrorBody = { error: { code: 'bad_input', message: phrase.en, phrase } };
      return new Response(JSON.stringify(body), { status: 400 });
    }
  };
}
