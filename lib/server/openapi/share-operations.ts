import { z } from 'zod';
import { batchNoteSchema, runNoteSchema, type Notes } from '@/lib/diagnosis/notes';
import { batchExportQuery } from '../batch-export';
import type { ApiOperation } from './operations';
import { publicPart } from './replies';

const notesReply = publicPart<Notes>()({
  thoughts: z.record(z.string(), z.string()).describe('By thought id.'),
  reports: z.record(z.string(), z.string()),
});

const batchNotesReply = notesReply.extend({
  inRuns: z.array(
    z.object({
      run: z.string(),
      input: z.string(),
      node: z.int().nullable().describe('Null for a note on the run’s diagnosis.'),
      text: z.string(),
    }),
  ),
});

export const SHARE_OPERATIONS = {
  'GET /api/runs/{id}/notes': {
    does: 'Gives the notes on a run’s thoughts and on its diagnosis',
    reply: notesReply,
  },
  'POST /api/runs/{id}/notes': {
    does: 'Writes, changes or removes the note on a thought or on the diagnosis',
    body: runNoteSchema,
    reply: notesReply,
  },
  'GET /api/batches/{id}/notes': {
    does: 'Gives the notes on a batch’s reports, and those in its runs',
    reply: batchNotesReply,
  },
  'POST /api/batches/{id}/notes': {
    does: 'Writes, changes or removes the note on one of a batch’s reports',
    body: batchNoteSchema,
    reply: batchNotesReply,
  },
  'GET /api/batches/{id}/export': {
    does: 'Exports a batch, as JSON that imports again or as a page that works offline',
    query: batchExportQuery,
    files: ['text/html'],
    reply: z.array(z.looseObject({})).describe('The head, each run, its other parts, and the end.'),
  },
} satisfies Record<string, ApiOperation>;
