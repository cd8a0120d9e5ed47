import { getBatchNotes, resource, writeBatchNote } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: getBatchNotes,
  POST: writeBatchNote,
});
