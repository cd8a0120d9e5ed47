import { removeLocalModel, resource } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({ DELETE: removeLocalModel });
