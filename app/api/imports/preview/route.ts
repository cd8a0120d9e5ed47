import { previewUpload, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ POST: previewUpload });
