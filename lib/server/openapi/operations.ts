import { z } from 'zod';
import {
  commandSchema,
  forkSchema,
  localModelsViewSchema,
  localPlanSchema,
  outsideEventSchema,
  outsideRunSchema,
  specInputSchema,
} from '@/lib/core';
import { selectionSchema } from '@/lib/diagnosis/candidates';
import { experimentRequestSchema } from '@/lib/diagnosis/experiments/experiment';
import { jobCommandSchema } from '@/lib/diagnosis/grading/paid-jobs';
import { labellingSchema } from '@/lib/diagnosis/labels';
import { pinningSchema } from '@/lib/diagnosis/pins';
import { replaySchema } from '@/lib/diagnosis/replay/replay';
import { batchCommandSchema } from '@/lib/engine/batches';
import { EXPORTERS } from '@/lib/formats';
import { workReply } from './work-reply';
import { batchSchema, previewSchema, resultsQuery } from '../batch-files';
import {
  changeQuery,
  diagnosisQuery,
  outcomesQuery,
  pageSchema,
  subjectQuery,
  sweepQuery,
} from '../diagnosis-handlers';
import { exportQuery } from '../file-handlers';
import { importQuery } from '../import-handlers';
import { batchListQuery, runListQuery } from '../list-handlers';
import { localPlanRequestSchema, localSetupRequestSchema } from '../local-model-handlers';
import { listingQuery, testSchema } from '../model-handlers';
import { feedbackQuery, reportQuery } from '../outside-handlers';
import { eventsQuery, renameSchema, treeQuery } from '../run-handlers';
import { picksQuery } from '../selection-handlers';
import { trialsExportQuery, trialsQuery } from '../trial-handlers';
import { solveSchema } from '../solve-handler';
import { GRADE_OPERATIONS } from './grade-operations';
import { IMPROVE_OPERATIONS } from './improve-operations';
import { fieldsPreviewReply } from './field-replies';
import * as analysis from './analysis-replies';
import * as models from './model-replies';
import { picksReply } from './selection-replies';
import { mergedTaskReply } from './trial-replies';
import { previewReply } from './list-replies';
import { OPENING_OPERATIONS } from './opening-operations';
import { OTEL_OPERATIONS } from './otel-operations';
import * as replies from './replies';
import { READING_OPERATIONS } from './reading-operations';
import { ROLLOUT_OPERATIONS } from './rollout-operations';
import { SHARE_OPERATIONS } from './share-operations';
import { THINKING_OPERATIONS } from './thinking-operations';

/** The schemas are the ones that the handlers check requests with. */
export interface ApiOperation {
  does: string;
  query?: z.ZodObject;
  body?: z.ZodType | 'file';
  reply: z.ZodType;
  /** The media types that it may answer in, beside JSON. */
  files?: string[];
  /** The reply is server-sent events, and `reply` is the data of each. */
  streams?: boolean;
  /** It answers 201. */
  creates?: boolean;
}

const run = replies.runReply;
const batch = replies.batchReply;
const deleted = replies.deletedReply;

export const OPERATIONS: Record<`${'GET' | 'POST' | 'PATCH' | 'DELETE'} /${string}`, ApiOperation> =
  {
    'GET /health': { does: 'Says that the server is up', reply: replies.healthReply },
    'POST /solve/24point': {
      does: 'Solves a Game of 24',
      body: solveSchema,
      reply: replies.solutionReply,
    },
    'GET /api/openapi.json': { does: 'Gives this description', reply: replies.descriptionReply },

    'GET /api/lessons': {
      does: 'Gives the text of each lesson file in the data folder',
      reply: replies.lessonsReply,
    },

    'GET /api/runs': { does: 'Lists runs', query: runListQuery, reply: z.array(run) },
    'POST /api/runs': { does: 'Starts a run', body: specInputSchema, reply: run, creates: true },
    'GET /api/runs/{id}': { does: 'Gives a run', reply: run },
    'PATCH /api/runs/{id}': { does: 'Renames a run', body: renameSchema, reply: run },
    'DELETE /api/runs/{id}': { does: 'Deletes a run', reply: deleted },
    'GET /api/runs/{id}/tree': {
      does: 'Gives the tree at a moment',
      query: treeQuery,
      reply: replies.treeReply,
    },
    'GET /api/runs/{id}/events': {
      does: 'Streams the log',
      query: eventsQuery,
      reply: replies.streamReply,
      streams: true,
    },
    'GET /api/runs/{id}/calls/{key}': {
      does: 'Gives one prompt with its raw replies',
      reply: replies.callReply,
    },
    'POST /api/runs/{id}/commands': {
      does: 'Steps, pauses or edits a run',
      body: commandSchema,
      reply: run,
    },
    'POST /api/runs/{id}/fork': {
      does: 'Forks a run',
      body: forkSchema,
      reply: run,
      creates: true,
    },
    'GET /api/runs/{id}/export': {
      does: 'Exports a run',
      query: exportQuery,
      reply: replies.logReply,
      files: EXPORTERS.map(({ contentType }) => contentType),
    },
    'GET /api/runs/{id}/diagnosis': {
      does: 'Says where a run was lost',
      reply: analysis.runDiagnosisReply,
    },
    'POST /api/runs/{id}/labels': {
      does: 'Labels a thought good or bad',
      reply: analysis.runDiagnosisReply,
      body: labellingSchema,
    },
    'POST /api/imports': {
      does: 'Imports a log',
      query: importQuery,
      body: 'file',
      reply: replies.importReply,
      creates: true,
    },
    'POST /api/imports/preview': {
      does: 'Shows how the fields of samples or labelled steps would be read',
      query: importQuery.pick({ map: true }),
      body: 'file',
      reply: fieldsPreviewReply,
    },

    'POST /api/external': {
      does: 'Starts an outside agent’s run',
      body: outsideRunSchema,
      reply: run,
      creates: true,
    },
    'GET /api/external/{id}': {
      does: 'Gives a person’s pauses and edits',
      query: feedbackQuery,
      reply: replies.feedbackReply,
    },
    'POST /api/external/{id}/events': {
      does: 'Stores an outside agent’s events',
      query: reportQuery,
      body: z.union([outsideEventSchema, z.array(outsideEventSchema)]),
      reply: replies.receiptReply,
    },

    'GET /api/batches': { does: 'Lists batches', query: batchListQuery, reply: z.array(batch) },
    'POST /api/batches': { does: 'Starts a batch', body: batchSchema, reply: batch, creates: true },
    'POST /api/batches/preview': {
      does: 'Shows how a list would be read, and stores nothing',
      body: previewSchema,
      reply: previewReply,
    },
    'GET /api/batches/{id}': { does: 'Gives a batch’s progress', reply: batch },
    'DELETE /api/batches/{id}': { does: 'Deletes a batch with its runs', reply: deleted },
    'POST /api/batches/{id}/commands': {
      does: 'Pauses, resumes or cancels a batch',
      body: batchCommandSchema,
      reply: batch,
    },
    'GET /api/batches/{id}/results': {
      does: 'Gives a batch’s results',
      query: resultsQuery,
      files: ['text/csv'],
      reply: replies.resultsReply,
    },
    'GET /api/batches/{id}/diagnosis': {
      does: 'Diagnoses a batch',
      reply: replies.diagnosisReply,
      query: diagnosisQuery,
    },
    'GET /api/batches/{id}/outcomes': {
      does: 'Lists a batch’s runs, the lost ones first, each with the cause of its loss',
      reply: analysis.outcomesReply,
      query: outcomesQuery,
    },
    'GET /api/batches/{id}/thoughts': {
      does: 'Lists the thoughts behind a figure',
      reply: analysis.candidatesReply,
      query: selectionSchema.extend(pageSchema.shape),
    },
    'GET /api/batches/{id}/picks': {
      does: 'Lists the problems behind a way of choosing among samples',
      reply: picksReply,
      query: picksQuery,
    },
    'GET /api/batches/{id}/trials': {
      does: 'Merges an agent’s trials of one task where they took the same actions',
      reply: mergedTaskReply,
      query: trialsQuery,
    },
    'GET /api/batches/{id}/trials/export': {
      does: 'Exports those merged trials as a tree',
      query: trialsExportQuery,
      reply: replies.logReply,
      files: EXPORTERS.map(({ contentType }) => contentType),
    },
    'POST /api/batches/{id}/replays': {
      does: 'Searches again on recorded answers',
      body: replaySchema,
      reply: analysis.replayReply,
      creates: true,
    },
    'GET /api/batches/{id}/sweep': {
      does: 'Gives a sweep of replays',
      reply: analysis.sweepReply.nullable(),
      query: sweepQuery,
    },
    'DELETE /api/batches/{id}/sweep': {
      does: 'Pauses a sweep, which keeps its points',
      reply: analysis.sweepReply.nullable(),
      query: sweepQuery,
    },
    'POST /api/batches/{id}/sweep': {
      does: 'Starts a sweep of replays',
      reply: analysis.sweepReply,
      query: sweepQuery,
    },

    ...GRADE_OPERATIONS,
    ...IMPROVE_OPERATIONS,

    'GET /api/experiments': {
      does: 'Lists experiments',
      reply: z.array(analysis.experimentReply),
      query: subjectQuery,
    },
    'POST /api/experiments': {
      does: 'Scores frozen candidates again',
      reply: analysis.experimentReply,
      body: experimentRequestSchema,
      creates: true,
    },
    'POST /api/experiments/estimate': {
      does: 'Counts an experiment’s calls and cost',
      reply: analysis.estimateReply,
      body: experimentRequestSchema,
    },
    'GET /api/experiments/{id}': { does: 'Gives an experiment', reply: analysis.experimentReply },
    'DELETE /api/experiments/{id}': { does: 'Deletes an experiment', reply: deleted },
    'POST /api/experiments/{id}/commands': {
      does: 'Pauses or resumes an experiment',
      reply: analysis.experimentReply,
      body: jobCommandSchema,
    },
    'GET /api/experiments/{id}/thoughts': {
      does: 'Lists old scores beside new',
      reply: analysis.rescoredReply,
      query: changeQuery.extend(pageSchema.shape),
    },
    'GET /api/work/{id}': {
      does: 'Says how far the request has come that is under way with this Thoughtscope-Work header',
      reply: workReply,
    },
    'GET /api/pins': { does: 'Gives the regression set', reply: analysis.pinsReply },
    'POST /api/pins': {
      does: 'Pins a thought',
      reply: analysis.pinReply,
      body: pinningSchema,
      creates: true,
    },
    'DELETE /api/pins/{id}': { does: 'Removes a pin', reply: deleted },

    'GET /api/models': {
      does: 'Lists providers, and says which are ready',
      reply: models.modelsReply,
    },
    'GET /api/providers/{id}/models': {
      does: 'Asks a provider for its models',
      reply: models.modelListReply,
      query: listingQuery,
    },
    'POST /api/providers/{id}/test': {
      does: 'Sends a provider one short request',
      reply: models.connectionReply,
      body: testSchema,
    },

    ...ROLLOUT_OPERATIONS,
    ...OTEL_OPERATIONS,
    ...THINKING_OPERATIONS,
    ...READING_OPERATIONS,
    ...OPENING_OPERATIONS,
    ...SHARE_OPERATIONS,

    'GET /api/local-models': {
      does: 'Lists the models on this machine, and follows a set-up',
      reply: localModelsViewSchema,
    },
    'POST /api/local-models/plan': {
      does: 'Gives a local model’s size and licence, and fetches nothing',
      body: localPlanRequestSchema,
      reply: localPlanSchema,
    },
    'POST /api/local-models/setup': {
      does: 'Starts to set a local model up',
      body: localSetupRequestSchema,
      reply: localModelsViewSchema,
    },
    'DELETE /api/local-models/setup': { does: 'Stops the set-up', reply: localModelsViewSchema },
    'DELETE /api/local-models/{id}': {
      does: 'Removes a local model',
      reply: localModelsViewSchema,
    },
  };
