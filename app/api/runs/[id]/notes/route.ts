import { getRunNotes, resource, writeRunNote } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ GET: getRunNotes, POST: writeRunNote });
