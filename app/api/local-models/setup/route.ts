import { resource, setUpLocalModel, stopLocalSetup } from '@/lib/server';

export const { GET, POST, PUT, PATCH, DELETE } = resource({
  POST: setUpLocalModel,
  DELETE: stopLocalSetup,
});
