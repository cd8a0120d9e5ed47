import { createGrading, listGradings, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: listGradings,
  POST: createGrading,
});
