import { deleteGrading, getGrading, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  GET: getGrading,
  DELETE: deleteGrading,
});
