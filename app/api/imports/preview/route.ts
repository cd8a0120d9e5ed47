import { resource } from '@/lib/server';
import { previewUpload } from '@/lib/server/import-handlers';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ POST: previewUpload });
