import { z } from 'zod';
import { batchNoteSchema, runNoteSchema, type Notes } from '@/lib/diagnosis/notes';
import type { Operation } from './operations';
import { publicPart } from './replies';

const notesReply = publicPart<Notes>()({
  thoughts: z.record(z.string(), z.string()).describe('By thought id.'),
  reports: z.record(z.string(), z.string()),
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
    does: 'Gives the notes on a batch’s reports',
    reply: notesReply,
  },
  'POST /api/batches/{id}/notes': {
    does: 'Writes, changes or removes the note on one of a batch’s reports',
    body: batchNoteSchema,
    reply: notesReply,
  },
} satisfies Record<string, Operation>;
