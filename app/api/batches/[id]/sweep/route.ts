import { getSweep, pauseSweep, resource, startSweep } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: getSweep,
  POST: startSweep,
  DELETE: pauseSweep,
});
