import { resource } from '@/lib/server';
import { importUpload } from '@/lib/server/import-handlers';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ POST: importUpload });
