import { createRollouts, listRollouts, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: listRollouts,
  POST: createRollouts,
});
