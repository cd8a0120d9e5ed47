import { deleteRollouts, getRollouts, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: getRollouts,
  DELETE: deleteRollouts,
});
