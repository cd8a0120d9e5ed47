import { createImprovement, listImprovements, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: listImprovements,
  POST: createImprovement,
});
