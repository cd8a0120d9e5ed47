import { importUpload, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ POST: importUpload });
