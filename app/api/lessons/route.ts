import { listLessonFiles, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ GET: listLessonFiles });
